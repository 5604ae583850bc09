import { EOF } from 'chevrotain';
import type { OptionLine } from '../bytecode';
import { MAX_OPTION_LINES, MAX_SCRIPT_CHARACTERS } from '../limits';
import type { Reporter } from '../reporter';
import { normalize, spanning, START_OF_TEXT } from '../source-text';
import type { Binding, Block, Definition, Name, Script, TypeDefinition, TypedName } from './ast';
import { type Lexed, tokenize } from './lexer';
import { GaveUp } from './recovering-parser';
import { StatementParser } from './statement-parser';
import { Identifier, T, Text, Word } from './tokens';

/** Analysing the grammar takes far longer than parsing a usual script, so it is done once. */
let sharedParser: ScriptParser | undefined;

export function parse(text: string, reporter: Reporter): Script {
  const empty: Script = { span: START_OF_TEXT, options: [], definitions: [] };
  const normalized = normalize(text);
  if (normalized.length > MAX_SCRIPT_CHARACTERS) {
    reporter.error(START_OF_TEXT, `A script may hold at most ${MAX_SCRIPT_CHARACTERS} characters.`);
    return empty;
  }
  const lexed = tokenize(normalized, reporter);
  if (lexed.tokens.length === 0) return empty;
  return (sharedParser ??= new ScriptParser(false)).read(lexed, reporter);
}

export class ScriptParser extends StatementParser {
  private options: OptionLine[] = [];
  private definitions: Definition[] = [];

  /** `validateGrammar` has Chevrotain check the grammar itself, which costs too much to do at every start. */
  constructor(validateGrammar: boolean) {
    super(validateGrammar);
    this.performSelfAnalysis();
  }

  read(lexed: Lexed, reporter: Reporter): Script {
    this.begin(lexed, reporter);
    this.options = [];
    this.definitions = [];
    try {
      this.script();
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
    }
    const span = spanning(START_OF_TEXT, lexed.tokens.at(-1)!.span);
    return { span, options: this.options, definitions: this.definitions };
  }

  private readonly script = this.rule('script', () => {
    this.MANY(() => {
      const option = this.recovering(() => this.SUBRULE(this.optionLine));
      this.ACTION(() => {
        if (option && this.options.length === MAX_OPTION_LINES)
          this.giveUp(`A script may hold at most ${MAX_OPTION_LINES} option lines.`);
        if (option) this.options.push(option);
      });
    });
    const readDefinition = (): void => {
      const definition = this.recovering(() => this.SUBRULE(this.definition));
      this.ACTION(() => definition && this.definitions.push(definition));
    };
    // Not MANY, which would end the script at the first token that begins no definition.
    if (this.RECORDING_PHASE) this.MANY2(readDefinition);
    else while (!this.sees(EOF)) readDefinition();
  });

  private readonly optionLine = this.rule('optionLine', (): OptionLine => {
    const start = this.nextSpan();
    const words: string[] = [];
    this.CONSUME(T.option);
    this.AT_LEAST_ONE_SEP({
      SEP: T['-'],
      ERR_MSG: "the option's name",
      DEF: () => words.push(this.CONSUME(Word).image),
    });
    const values = this.SUBRULE(this.strings);
    this.ACTION(() => {
      const isAtEnd = this.sees(T[';']) || this.isAtLineStart();
      if (values.length === 0 && !isAtEnd) this.unexpected("the option's value in double quotes");
    });
    this.CONSUME(T[';']);
    const value = this.ACTION(() => values.map(({ text }) => text).join(','));
    return { name: words.join('-'), value, span: this.since(start) };
  });

  private readonly definition = this.rule('definition', () =>
    this.OR<Definition>({
      ERR_MSG: 'a function, a type or a global variable',
      DEF: [
        { ALT: () => this.SUBRULE(this.typeDefinition) },
        {
          ALT: () => {
            const first = this.nameOf(this.CONSUME(Identifier));
            const destructible = this.OPTION({
              GATE: () => first.text === 'destructible',
              DEF: () => this.SUBRULE2(this.typeDefinition, { ARGS: [first] }),
            });
            if (destructible && !this.RECORDING_PHASE) return destructible;
            return this.SUBRULE(this.functionOrGlobal, { ARGS: [first] });
          },
        },
      ],
    }),
  );

  private readonly typeDefinition = this.rule('typeDefinition', (modifier?: Name): TypeDefinition => {
    const start = modifier?.span ?? this.nextSpan();
    const members: TypedName[] = [];
    this.CONSUME(T.type);
    const name = this.nameOf(this.CONSUME(Identifier));
    const opening = this.nextSpan();
    this.CONSUME(T['{']);
    this.AT_LEAST_ONE({
      GATE: () => !this.seesDefinition(),
      ERR_MSG: "a member, such as 'int value;'",
      DEF: () =>
        this.recovering(() => {
          members.push(this.SUBRULE(this.typedName));
          this.CONSUME(T[';']);
        }),
    });
    if (this.RECORDING_PHASE || this.seesDefinition() || this.sees(EOF)) this.closeBrace(opening);
    else this.CONSUME(T['}']);
    return { kind: 'type', name, destructible: modifier !== undefined, members, span: this.since(start) };
  });

  private readonly functionOrGlobal = this.rule('functionOrGlobal', (type: Name): Definition => {
    const start = this.lastSpan();
    const name = this.nameOf(this.CONSUME(Identifier));
    const functionDefinition = (): Definition => {
      const parameters: TypedName[] = [];
      this.CONSUME(T['(']);
      this.MANY_SEP({ SEP: T[','], DEF: () => parameters.push(this.SUBRULE(this.typedName)) });
      this.CONSUME(T[')']);
      const body = this.OR2<Block | Binding>({
        ERR_MSG: "'{'",
        DEF: [{ ALT: () => this.SUBRULE(this.block) }, { ALT: () => this.SUBRULE(this.binding) }],
      });
      return { kind: 'function', type, name, parameters, body, span: this.since(start) };
    };
    const global = (): Definition => {
      const value = this.OPTION(() => this.SUBRULE(this.assignedValue));
      const span = this.since(start);
      this.CONSUME(T[';']);
      return { kind: 'declaration', type, name, value, span };
    };
    return this.OR({ ERR_MSG: "'(', '=' or ';'", DEF: [{ ALT: functionDefinition }, { ALT: global }] });
  });

  private readonly binding = this.rule('binding', (): Binding => {
    const start = this.nextSpan();
    this.CONSUME(T.intrinsic);
    this.CONSUME(T.class);
    const className = this.unquoted(this.CONSUME(Text));
    this.CONSUME(T.method);
    const method = this.unquoted(this.CONSUME2(Text));
    const signature = this.OPTION(() => {
      this.CONSUME(T.signature);
      this.CONSUME(T['(']);
      const strings = this.SUBRULE(this.strings);
      this.CONSUME(T[')']);
      return strings;
    });
    this.CONSUME(T[';']);
    return { kind: 'binding', className, method, signature: signature ?? [], span: this.since(start) };
  });

  private readonly typedName = this.rule('typedName', (): TypedName => {
    return { type: this.nameOf(this.CONSUME(Identifier)), name: this.nameOf(this.CONSUME2(Identifier)) };
  });

  private readonly strings = this.rule('strings', () => {
    const strings: Name[] = [];
    this.MANY_SEP({ SEP: T[','], DEF: () => strings.push(this.unquoted(this.CONSUME(Text))) });
    return strings;
  });
}
