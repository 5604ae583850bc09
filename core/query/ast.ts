/** From the loosest binding to the tightest, as in C. */
export const PRECEDENCE = [['||'], ['&&'], ['==', '!='], ['<=', '>=', '<', '>'], ['+', '-'], ['*', '/', '%']] as const;
export type Operator = (typeof PRECEDENCE)[number][number];

/** Offsets in the expression's text. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export type Expression = Node & { readonly range: Range };

export type Node =
  | { readonly kind: 'literal'; readonly value: number | boolean | string | null }
  | { readonly kind: 'address'; readonly address: number }
  | { readonly kind: 'identity'; readonly id: number }
  | { readonly kind: 'name'; readonly name: string }
  /** `owner.name`, or with an index `owner.int[0]`. */
  | {
      readonly kind: 'field';
      readonly owner: Expression;
      readonly name: string;
      readonly nameRange: Range;
      readonly index?: Expression;
    }
  | { readonly kind: 'not' | 'negate'; readonly operand: Expression }
  | { readonly kind: 'binary'; readonly operator: Operator; readonly left: Expression; readonly right: Expression };
