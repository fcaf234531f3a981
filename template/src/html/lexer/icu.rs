use ngc_diagnostics::Span;

use super::{IcuPart, Lexed, Lexer, TokenKind};
use crate::text::trim;

impl Lexer<'_, '_> {
    pub(super) fn is_at_icu(&self) -> bool {
        self.peek() == Some(b'{') && !self.is_at_interpolation()
    }

    /// `{switch, kind,`
    pub(super) fn icu_start(&mut self) -> Lexed {
        let start = self.at;
        self.at += 1;
        self.icu_parts.push(IcuPart::BetweenCases);
        let switch = self.icu_field()?;
        let kind = self.icu_field()?.text(self.source);
        self.push(start, TokenKind::IcuStart { switch, kind });
        Ok(())
    }

    fn icu_field(&mut self) -> Lexed<Span> {
        let field = self.skip_to(",")?;
        self.at += 1;
        self.skip_space();
        Ok(field)
    }

    /// `value {`
    pub(super) fn case_start(&mut self) -> Lexed {
        let start = self.at;
        let value = self.skip_to("{")?;
        self.at += 1;
        self.push(start, TokenKind::CaseStart { value: trim(value.text(self.source)), brace: value.end });
        self.skip_space();
        self.icu_parts.push(IcuPart::InCase);
        Ok(())
    }

    pub(super) fn icu_part_end(&mut self) {
        self.at += 1;
        if self.icu_parts.pop() == Some(IcuPart::InCase) {
            self.push(self.at - 1, TokenKind::CaseEnd);
            self.skip_space();
        } else {
            self.push(self.at - 1, TokenKind::IcuEnd);
        }
    }
}
