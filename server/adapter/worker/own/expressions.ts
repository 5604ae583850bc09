import type { Machine } from '../../../../core/machine/machine';
import { QueryError } from '../../../../core/query/query-error';
import type { OwnFrame } from '../../../own/call-stacks';
import { supervisorOf } from '../../../own/supervisor';
import { translator } from '../../../own/translator';

/** JavaScript, to be evaluated where a frame stands. Both steps throw a QueryError. */
export function compileExpression(machine: Machine, text: string): (frame: OwnFrame) => unknown {
  const objection = translator().objectionTo(text);
  if (objection !== undefined) throw new QueryError(objection);
  const { code } = supervisorOf(machine)!;
  return (frame) => {
    try {
      return code.look(() => frame.peek!(`((${IMPORTED}) => (${text}\n))(require("tricolor"))`));
    } catch (error) {
      throw new QueryError(String(error));
    }
  };
}

/** The translation renames what a file imports, so the names that an expression may want are given to it anew. */
const IMPORTED = '{ NULL, WORD_BYTES, KB, hex, alignUp }';
