use ngc_definitions::{Predicate, Query};
use ngc_diagnostics::{Ng, Span};
use ngc_program::*;

use crate::forward_ref_target;
use crate::reader::{Fields, Reader, core_name};
use crate::signals::{Api, QueryKind, SignalUse};

impl<'p> Reader<'p> {
    /// The content queries and the view queries.
    pub(super) fn queries(self, fields: &Fields<'p>) -> Result<(Vec<Query<'p>>, Vec<Query<'p>>)> {
        let mut all = Vec::new();
        for member in &self.class.members {
            all.extend(self.member_query(member)?);
        }
        // The runtime counts on this order: signals as they are written, then single queries, then lists.
        all.sort_by_key(|(_, query)| (!query.is_signal, !query.is_signal && !query.is_first_only));
        fields.read("queries", |object| self.listed_queries(object, &mut all))?;
        let (content, view): (Vec<_>, Vec<_>) = all.into_iter().partition(|(kind, _)| kind.is_of_content());
        let queries = |list: Vec<_>| list.into_iter().map(|(_, query)| query).collect();
        Ok((queries(content), queries(view)))
    }

    fn member_query(self, member: &'p Member) -> Result<Option<(QueryKind, Query<'p>)>> {
        let name = member.name.name.as_str();
        let mut decorators = self
            .core_decorators(&member.decorators)
            .filter_map(|(name, it)| Some((QueryKind::of_decorator(name)?, it)));
        let decorated = decorators.next();
        if decorated.is_some() && (decorators.next().is_some() || self.decorator(&member.decorators, "Input").is_some())
        {
            return self.fail(Ng::DecoratorCollision, member.span, "A query cannot also be an input or another query.");
        }
        if decorated.is_some() && member.kind == MemberKind::Method {
            return self.fail(Ng::DecoratorUnexpected, member.span, "A query must be a property or an accessor.");
        }
        let (kind, query, span) = match (decorated, self.signal_member(member, |api| matches!(api, Api::Query(_)))?) {
            (Some((kind, it)), None) => (kind, self.decorated_query(kind, name, it.arguments(), member.span)?, it.span),
            (Some((_, decorator)), Some(_)) => {
                let message = "This member is a query already, so it cannot have a query's decorator.";
                return self.fail(Ng::InitializerApiWithDisallowedDecorator, decorator.span, message);
            }
            (None, Some(signal @ SignalUse { api: Api::Query(kind), .. })) => {
                (kind, self.signal_query(kind, name, &signal)?, signal.span)
            }
            (None, _) => return Ok(None),
        };
        if member.is_static {
            return self.fail(Ng::IncorrectlyDeclaredOnStaticMember, span, "A query cannot be a static member.");
        }
        Ok(Some((kind, query)))
    }

    fn listed_queries(self, object: &'p Expr, all: &mut Vec<(QueryKind, Query<'p>)>) -> Result<()> {
        let message = "'queries' must be an object literal whose values are like 'new ViewChild(…)'.";
        let wrong = || self.error(Ng::ValueHasWrongType, object.span, message);
        for (name, value) in Fields::of(object).ok_or_else(wrong)?.0 {
            let value = value.unwrapped();
            let ExprKind::New(call) = &value.kind else { return Err(wrong().into()) };
            let kind = core_name(self.module, &call.callee).and_then(QueryKind::of_decorator).ok_or_else(wrong)?;
            let query = self.decorated_query(kind, name, &call.arguments, value.span)?;
            if all.iter().any(|(_, other)| other.is_signal && other.property == name) {
                let message = format!("'{name}' is a signal query, so it cannot be in 'queries' too.");
                return self.fail(Ng::InitializerApiDecoratorMetadataCollision, value.span, message);
            }
            all.push((kind, query));
        }
        Ok(())
    }

    fn decorated_query(
        self,
        kind: QueryKind,
        property: &'p str,
        arguments: &'p [Expr],
        whole: Span,
    ) -> Result<Query<'p>> {
        let Some(first) = arguments.first() else {
            return self.fail(Ng::DecoratorArityWrong, whole, "A query needs to be told what to find.");
        };
        let target = forward_ref_target(self.module, first).unwrap_or(first);
        let predicate = match self.evaluate(target)? {
            Value::Reference(_) | Value::Dynamic(_) => Predicate::Token(self.forwardable(first)),
            Value::String(names) => Predicate::Names(vec![self.keep(&names)]),
            list @ Value::Array(_) => Predicate::Names(self.as_strings(&list, target.span, "a query's list")?),
            other => return Err(other.misplaced(self.at(target.span), "A query must look for a name or a token")),
        };
        if arguments.len() > 2 {
            return self.fail(Ng::DecoratorArityWrong, target.span, "A query takes at most two arguments.");
        }
        let options = self.fields(arguments.get(1).map(Expr::unwrapped))?;
        let query = kind.query(property, predicate);
        Ok(Query {
            read: options.get("read").map(|token| self.quote(token)),
            has_descendants: self.flag(&options, "descendants")?.unwrap_or(query.has_descendants),
            emits_distinct_changes_only: self.flag(&options, "emitDistinctChangesOnly")?.unwrap_or(true),
            is_static: options.read("static", |it| self.boolean(it, target.span, "static"))?.unwrap_or(false),
            ..query
        })
    }

    fn signal_query(self, kind: QueryKind, property: &'p str, signal: &SignalUse<'p>) -> Result<Query<'p>> {
        let Some(first) = signal.arguments.first() else {
            return self.fail(Ng::ValueHasWrongType, signal.span, "A query needs to be told what to find.");
        };
        let options = self.signal_options(signal.arguments.get(1))?;
        let target = forward_ref_target(self.module, first).unwrap_or(first);
        let token = || Predicate::Token(self.forwardable(first));
        let query = kind.query(property, target.as_str().map_or_else(token, |names| Predicate::Names(vec![names])));
        let descendants = |value: &'p Expr| {
            let message = "'descendants' must be 'true' or 'false', written in place.";
            value.as_bool().map_or_else(|| self.fail(Ng::ValueHasWrongType, value.span, message), Ok)
        };
        Ok(Query {
            read: options.read("read", |token| self.read_token(token))?.map(|token| self.quote(token)),
            has_descendants: options.read("descendants", descendants)?.unwrap_or(query.has_descendants),
            is_signal: true,
            ..query
        })
    }

    fn read_token(self, expr: &'p Expr) -> Result<&'p Expr> {
        match &expr.kind {
            ExprKind::Wrapped(inner) | ExprKind::Instantiation(inner) => self.read_token(inner),
            _ if expr.as_member().map_or(expr, |(object, _)| object).as_identifier().is_some() => Ok(expr),
            _ => self.fail(Ng::ValueNotLiteral, expr.span, "'read' must be the name of a token."),
        }
    }
}

impl QueryKind {
    fn query<'p>(self, property: &'p str, predicate: Predicate<'p>) -> Query<'p> {
        Query {
            property,
            predicate,
            read: None,
            is_first_only: matches!(self, Self::ViewChild | Self::ContentChild),
            has_descendants: self != Self::ContentChildren,
            is_static: false,
            is_signal: false,
            emits_distinct_changes_only: true,
        }
    }

    fn is_of_content(self) -> bool {
        matches!(self, Self::ContentChild | Self::ContentChildren)
    }
}
