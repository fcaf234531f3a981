// Random TypeScript programs whose few names are merged, shadowed, and used as both types and values.
// They have errors at first. `valid-programs.ts` removes those parts and fills the holes.
import ts from 'typescript';
import { Hole, tokens, unit } from './source-tree.ts';
import { hasOnlyConstEnums } from './valid-programs.ts';

const STRINGS = ["'a'", '"b"', '`c`', String.raw`'\ud83d'`, String.raw`'\ude00'`, String.raw`'\\n*/'`, "''"];
const NUMBERS = ['0', '1', '2', '7', '1.5', '0x10', '1e21', '2147483648', '33', 'Infinity', 'NaN'];
const OPERATORS = ['+', '+', '+', '-', '*', '/', '%', '**', '<<', '>>', '>>>', '|', '&', '^'];
const QUOTED_KEYS = ["'x-y'", String.raw`'\ud800'`];

/** Declares what the programs use, and what `run-programs.ts` provides. */
export const PRELUDE = `
  declare function log(...values: any[]): any;
  declare function opaque(value: any): any;
  declare function decorate(...values: any[]): any;
  declare const hole: any;`;

export class ProgramGenerator {
  #random;
  #names;
  /** For a top-level alias. TypeScript accepts one that has the name of an import, and emits both. */
  #aliasName;
  #count = 0;

  /** Global names end in `suffix`, so that many programs can share a project. */
  constructor(random, suffix) {
    this.#random = random;
    this.#names = ['A', 'B', 'C', 'D', 'E'].map((name) => name + suffix);
    this.#aliasName = `F${suffix}`;
  }

  /** Returns the tokens of each file, by its name. `main.ts` is the entry point, and runs after the `script` files. */
  generateFiles() {
    const random = this.#random;
    const files = {};
    const modules = ['./a.js', './b.js', './barrel.js'];
    if (random.chance(0.4)) {
      for (const name of ['ambient1.d.ts', 'ambient2.d.ts']) files[name] = this.#generateAmbientFile();
    }
    if (random.chance(0.3)) {
      for (const name of ['script1.ts', 'script2.ts']) {
        files[name] = random.repeat(1, 4, () => this.#generateStatement({ depth: 0, isContainer: true }));
      }
    }
    files['a.ts'] = this.#generateModule('a', []);
    files['b.ts'] = this.#generateModule('b', modules.slice(0, 1));
    files['barrel.ts'] = [
      ...random.repeat(1, 4, () => this.#generateReexport(modules.slice(0, 2))),
      tokens`log ( 'barrel' ) ; export { } ;`,
    ];
    if (random.chance(0.3)) {
      const generateAugmentation = () => {
        const head = random.pick([tokens`module ${`'${random.pick(modules)}'`}`, 'global']);
        return unit`declare ${head} { ${this.#generateAmbientBody(1)} }`;
      };
      files['augment.ts'] = [...random.repeat(1, 2, generateAugmentation), tokens`export { } ;`];
    }
    files['main.ts'] = this.#generateModule('main', modules);
    return Object.fromEntries(Object.entries(files).map(([name, parts]) => [name, parts.flat(Infinity)]));
  }

  #pickName() {
    return this.#random.pick(this.#names);
  }

  /** In a module, a name can also be that of a standard global. */
  #pickModuleName() {
    return this.#random.chance(0.1) ? 'Map' : this.#pickName();
  }

  #generateNumber() {
    return String(100 + this.#count++);
  }

  #generateAmbientFile() {
    const random = this.#random;
    const declarations = random.repeat(1, 2, () => unit`declare ${this.#generateAmbientDeclaration(0)}`);
    const module = unit`declare module ${this.#getAmbientSpecifier()} { ${this.#generateAmbientBody(1)} }`;
    return [declarations, random.maybe(0.5, module)];
  }

  #getAmbientSpecifier() {
    return `'ambient-${this.#names[0]}'`;
  }

  #generateAmbientBody(depth) {
    return this.#random.repeat(1, 3, () => unit`${this.#generateAmbientDeclaration(depth)}`);
  }

  /** Only what needs no object at run time. */
  #generateAmbientDeclaration(depth) {
    const name = this.#pickName();
    const generateEnum = () => tokens`const enum ${name} { ${this.#generateEnumMembers()} }`;
    const generateNamespace = () => tokens`namespace ${name} { ${this.#generateAmbientBody(depth + 1)} }`;
    return this.#random.pick([
      generateEnum,
      tokens`interface ${name} { }`,
      depth < 2 ? generateNamespace : generateEnum,
    ]);
  }

  #generateModule(label, sources) {
    const random = this.#random;
    const context = { depth: 0, isContainer: true, canExport: true, isModule: true };
    const imports = random.repeat(2, 5, () => (sources.length ? this.#generateImport(sources) : ''));
    const statements = random.repeat(3, 7, () => this.#generateStatement(context));
    const exports = random.repeat(0, 2, () =>
      random.pick([
        () => unit`export { ${this.#generateSpecifiers()} } ;?`,
        () => unit`export type { ${this.#generateSpecifiers()} } ;?`,
        () => unit`export default ${this.#pickModuleName()} ;?`,
        () => (sources.length ? this.#generateReexport(sources) : ''),
      ]),
    );
    const dynamicImport = sources.length && random.chance(0.05) ? this.#generateDynamicImport(sources) : '';
    const probes = random.repeat(2, 4, () => this.#generateProbe());
    return [
      imports,
      tokens`log ( ${`'${label}'`} ) ;`,
      statements,
      exports,
      probes,
      dynamicImport,
      tokens`export { } ;`,
    ];
  }

  #pickSource(sources) {
    return this.#random.chance(0.1) ? this.#getAmbientSpecifier() : `'${this.#random.pick(sources)}'`;
  }

  #generateSpecifiers(isFromModule = false) {
    const random = this.#random;
    return random.repeat(1, 3, () => {
      const renamed = () =>
        tokens`${isFromModule && random.chance(0.2) ? random.pick(['default', this.#aliasName]) : this.#pickModuleName()} as`;
      return unit`${random.maybe(0.1, 'type')} ${random.maybe(0.4, renamed)} ${this.#pickModuleName()} ,`;
    });
  }

  #generateImport(sources) {
    const clause = this.#random.pick([
      () => tokens`{ ${this.#generateSpecifiers(true)} }`,
      () => tokens`{ ${this.#generateSpecifiers(true)} }`,
      () => tokens`{ ${this.#generateSpecifiers(true)} }`,
      () => tokens`* as ${this.#pickName()}`,
      () => this.#pickModuleName(),
    ]);
    return unit`import ${this.#random.maybe(0.05, 'type')} ${clause} from ${this.#pickSource(sources)} ;?`;
  }

  #generateReexport(sources) {
    const random = this.#random;
    const type = random.maybe(0.2, 'type');
    if (random.chance(0.5)) {
      return unit`export ${type} { ${this.#generateSpecifiers(true)} } from ${this.#pickSource(sources)} ;?`;
    }
    const alias = random.maybe(0.2, () => tokens`as ${this.#pickName()}`);
    return unit`export ${type} * ${alias} from ${`'${random.pick(sources)}'`} ;?`;
  }

  #generateDynamicImport(sources) {
    const [name, source] = [this.#pickName(), `'${this.#random.pick(sources)}'`];
    const pattern = this.#random.pick([name, tokens`{ ${this.#pickName()} : ${name} }`]);
    const probes = this.#random.repeat(2, 3, () => this.#generateProbe(name));
    return unit`{ const ${pattern} = await import ( ${source} ) ; ${probes} }`;
  }

  #generateBlock({ depth, isModule }) {
    const statements = this.#random.repeat(0, 2, () => this.#generateStatement({ depth: depth + 1, isModule }));
    return [statements, this.#generateProbe()];
  }

  #generateStatement(context) {
    const random = this.#random;
    if (context.depth > 3 || random.chance(0.15)) return this.#generateProbe();
    if (random.chance(context.depth < 2 ? 0.25 : 0.1)) return this.#generateScope(context);
    if (random.chance(0.08)) return this.#generateExpressionStatement();
    const modifier = context.canExport && random.chance(0.7) ? 'export' : '';
    return unit`${modifier} ${this.#generateDeclaration(context)}`;
  }

  #generateDeclaration(context) {
    const random = this.#random;
    const name = context.isModule ? this.#pickModuleName() : this.#pickName();
    const generateEnum = () => tokens`${random.maybe(0.5, 'const')} enum ${name} { ${this.#generateEnumMembers()} }`;
    const generateNamespace = () => {
      const inner = { ...context, depth: context.depth + 1, canExport: true };
      const path = random.maybe(0.15, () => tokens`. ${this.#pickName()}`);
      return tokens`namespace ${name} ${path} { ${random.repeat(1, 4, () => this.#generateStatement(inner))} }`;
    };
    const generateAlias = () =>
      tokens`import ${context.depth ? name : this.#aliasName} = ${this.#generateReference({ isAlias: true })} ;?`;
    const annotation = () => random.maybe(0.2, tokens`: any`);
    return random.pick([
      generateEnum,
      generateEnum,
      generateEnum,
      () => tokens`const ${name} ${annotation()} = ${this.#generateConstant(2)} ;?`,
      () => tokens`const ${name} = ${this.#generateNumber()} ;?`,
      () => tokens`${random.pick(['let', 'var'])} ${name} ${annotation()} = ${this.#generateNumber()} ;?`,
      () => tokens`function ${name} ( ) { return ${this.#generateNumber()} }`,
      () => this.#generateClass(name),
      () => tokens`let ${name} ! : any ;?`,
      () => tokens`const ${name} = async < T , > ( a ? : T , ... b : T [ ] ) : Promise < void > => { } ;?`,
      () => tokens`const { ${name} } : any = ${this.#generateShadowingValue()} ;?`,
      () => tokens`interface ${name} { ${random.maybe(0.4, () => unit`[ ${this.#generateReference()} ] : 1 ;`)} }`,
      () => tokens`type ${name} = ${random.pick(['1', () => tokens`typeof ${this.#generateReference()}`])} ;?`,
      ...(context.isContainer
        ? [
            ...Array(5).fill(generateNamespace),
            generateAlias,
            () => tokens`declare ${random.pick([tokens`const ${name} : any`, tokens`function ${name} ( ) : void`])} ;?`,
            () => tokens`declare ${this.#generateAmbientDeclaration(1)}`,
          ]
        : []),
    ]);
  }

  #generateClass(name) {
    const random = this.#random;
    const value = () => this.#generateReference();
    const members = random.repeat(0, 3, () =>
      random.pick([
        () =>
          unit`${random.maybe(0.3, 'public')} static ${this.#pickName()} ${random.maybe(0.3, '?: any')} = ${value()} ;?`,
        () => unit`readonly field ${random.pick(['!: any', '?: any', ': any = 1'])} ;?`,
        () => unit`declare declared : any ;?`,
        () => unit`${random.maybe(0.5, 'private')} [ 'key' ] < T > ( ) : void { }`,
        () => unit`${random.maybe(0.5, 'protected')} * generate ( this : any ) { }`,
        () => unit`constructor ( ${random.pick(['public', 'private readonly'])} ${this.#pickName()} = ${value()} ) { }`,
        () => unit`overloaded ? ( a : 1 ) : void ;? overloaded ? ( a ? : any ) { } `,
        () => unit`abstract missing ${random.pick(['( ) : void', ': any'])} ;?`,
        () => unit`[ key : string ] : any ;?`,
        () => unit`${random.pick(['get', 'set', 'static', 'async'])} : any ;?`,
        () => unit`public get self ( ) : any { return ${name} }`,
        () => unit`static { log ( ${value()} ) }`,
        () => unit`@ decorate ( ${value()} ) method ( ) { }`,
        () => unit`parameter ( @ decorate ( ${value()} ) ${this.#pickName()} : any ) { }`,
      ]),
    );
    const heritage = random.maybe(0.3, tokens`extends Array < any >`);
    const head = tokens`class ${name} ${random.maybe(0.4, '<T>')} ${heritage} ${random.maybe(0.2, tokens`implements Object`)}`;
    const modifiers = [random.maybe(0.1, () => tokens`@ decorate ( ${value()} )`), random.maybe(0.2, 'abstract')];
    const instance = unit`try { log ( new ( ${name} as any ) ) } catch { }`;
    return tokens`${modifiers} ${head} { static id = ${this.#generateNumber()} ; ${members} } ${instance}`;
  }

  /** A statement that binds a name for the block inside it, or beside a reference that must not see it. */
  #generateScope(context) {
    const [name, value] = [this.#pickName(), this.#generateShadowingValue()];
    const block = this.#generateBlock(context);
    const reference = () => this.#generateReference({ root: name });
    return this.#random.pick([
      () => unit`{ ${block} }`,
      () => unit`for ( const ${name} of [ ${value} ] ) { ${block} }`,
      () => unit`for ( const ${name} in { key : 1 } ) { ${block} }`,
      () => unit`for ( const ${name} = ${value} ; ; ) { ${block} ; break }`,
      () => unit`try { throw ${value} } catch ( ${name} : any ) { ${block} }`,
      () => unit`switch ( log ( ${reference()} ) ) { default : const ${name} = ${value} ; ${block} }`,
      () => unit`; ( function ( ${name} ) { ${block} } ) ( ${value} ) ;?`,
      () => unit`; ( function ${name} ( ) { ${block} } ) ( ) ;?`,
      () => unit`; ( < ${name} , > ( ) : void => { ${block} } ) ( ) ;?`,
      () => unit`; ( ( { ${name} } ) => { ${block} } ) ( { ${name} : ${value} } ) ;?`,
      () => unit`; ( ( _ = log ( ${reference()} ) ) => { const ${name} = ${value} ; ${block} } ) ( ) ;?`,
      () => unit`; ( ( ) => { { var ${name} = ${value} } ${block} } ) ( ) ;?`,
      () => unit`log ( class ${name} { static { ${block} } } ) ;?`,
      () => unit`log ( { method < T > ( ${name} ? : any ) { ${block} } } . method ( ) ) ;?`,
    ]);
  }

  /** A number, or an object with the same property names as an enum or a namespace. */
  #generateShadowingValue() {
    const generateObject = () =>
      tokens`{ ${this.#names.map((name) => tokens`${name} : ${this.#generateNumber()} ,`)} }`;
    return this.#random.pick([() => this.#generateNumber(), generateObject]);
  }

  #generateEnumMembers() {
    const random = this.#random;
    return random.repeat(1, 4, () => {
      const key = random.chance(0.05) ? random.pick(QUOTED_KEYS) : this.#pickName();
      const initializer = random.pick([() => this.#generateNumber(), () => this.#generateConstant(2)]);
      return unit`${key} ${random.maybe(0.75, tokens`= ${initializer}`)} ,`;
    });
  }

  /** An expression that TypeScript may or may not take for a constant. */
  #generateConstant(depth) {
    const random = this.#random;
    const reference = () => this.#generateReference({ isPrimitive: true });
    const leaves = [random.pick(NUMBERS), random.pick(NUMBERS), random.pick(STRINGS), reference, reference, reference];
    if (depth === 0 || random.chance(0.4)) return random.pick(leaves);
    const operand = () => this.#generateConstant(depth - 1);
    const generateCast = () => tokens`${operand()} ${random.pick(['as', 'as', 'satisfies'])} any`;
    const generateOperation = () => tokens`${operand()} ${random.pick(OPERATORS)} ${operand()}`;
    return random.pick([
      generateOperation,
      generateOperation,
      generateOperation,
      () => tokens`${random.pick(['-', '-', '+', '~'])} ${operand()}`,
      () => tokens`( ${operand()} )`,
      () => tokens`${'`<${'} ${operand()} ${'}>`'}`,
      // TypeScript 7 rejects `a + b as T * c`, so a cast that is an operand has parentheses.
      () => (depth === 2 ? generateCast() : tokens`( ${generateCast()} )`),
      () => tokens`${operand()} !`,
      () => tokens`< any > ${operand()}`,
      () => tokens`opaque ( ${operand()} )`,
      () => tokens`( ( ${this.#pickName()} : any ) => ${operand()} ) ( 5 )`,
    ]);
  }

  /** A statement whose first or last token changes when types are erased or an enum is inlined. */
  #generateExpressionStatement() {
    const value = () => this.#generateReference({ isPrimitive: true });
    const statement = this.#random.pick([
      () => unit`${value()} . toString ( ) ;?`,
      () => unit`< any > log ( ${value()} ) ;?`,
      () => unit`( log ) ( ${value()} ) ;?`,
      () => unit`[ 1 ] . map ( log ) ;?`,
      () => unit`1 * 2 as any + log ( 3 ) ;?`,
      () => unit`log ( 1 ! . toFixed ( 1 ) , 1. ! in [ ] , /a/ ! instanceof Object , 1 ! + + 1 , 2 ! - - 1 ) ;?`,
      () => unit`log ( typeof < any > 1 , opaque < 1 > instanceof Object ) ;?`,
      () => unit`log ( ${this.#generateConstant(2)} ) ;?`,
    ]);
    const before = this.#random.pick([unit`log ;?`, unit`log as any ;?`, unit`log ! ;?`]);
    const erased = this.#random.maybe(0.4, () => unit`type ${this.#pickName()} = 1 ${this.#random.pick([';', ';?'])}`);
    return [before, erased, statement];
  }

  #generateProbe(root) {
    const references = this.#random.repeat(1, 3, () => unit`${this.#generateReference({ root })} ,`);
    const shorthand = this.#random.maybe(0.1, () => unit`{ ${this.#pickModuleName()} } ,`);
    return unit`try { log ( ${references} ${shorthand} ) } catch ( error : any ) { log ( error . name ) }`;
  }

  /** A path such as `A.B["C"]` that exists where the hole is. */
  #generateReference({ root, isAlias = false, isPrimitive = false } = {}) {
    const random = this.#random;
    return new Hole((node, checker) => {
      const meaning = isAlias ? ts.SymbolFlags.Namespace : ts.SymbolFlags.Value;
      const roots = (root ? [root] : [...this.#names, this.#aliasName, 'Map']).flatMap((name) => {
        const symbol = checker.resolveName(name, node, meaning, false);
        return symbol ? [{ name, symbol }] : [];
      });
      if (roots.length === 0) return ['0'];
      let { name, symbol } = random.pick(roots);
      const path = [name];
      while (path.length < 10) {
        if (symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
        const members = isAlias
          ? [...(symbol.exports?.values() ?? [])]
          : checker.getPropertiesOfType(checker.getTypeOfSymbol(symbol));
        const candidates = members.filter((member) =>
          [...this.#names, this.#aliasName, 'default', 'x-y', '\ud800'].includes(member.name),
        );
        const canStop = isAlias || !(isPrimitive || hasOnlyConstEnums(symbol));
        if (candidates.length === 0 && !isAlias && hasOnlyConstEnums(symbol)) return ['0'];
        if (candidates.length === 0 || (canStop && random.chance(0.3))) break;
        symbol = random.pick(candidates);
        const isDotted = /^\w+$/.test(symbol.name) && (isAlias || random.chance(0.9));
        const dot = isAlias || random.chance(0.95) ? '.' : '?.';
        path.push(...(isDotted ? [dot, symbol.name] : ['[', JSON.stringify(symbol.name), ']']));
      }
      return path;
    });
  }
}
