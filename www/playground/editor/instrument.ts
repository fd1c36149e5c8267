import { parser } from '@lezer/javascript';
import { CALL_GUARD, LOOP_GUARD, THROW_HOOK } from './frame/messages.ts';

const LOOPS = ['ForStatement', 'WhileStatement', 'DoStatement'];
const FUNCTIONS = [
  'FunctionDeclaration',
  'FunctionExpression',
  'ArrowFunction',
  'MethodDeclaration',
  'Property',
];

/**
 * Inserts the frame's hooks into `code`, preserving line numbers: a timeout check in every loop and
 * function, and a record of the line of every `throw`. Some browsers run the frame on the page's
 * thread, where an infinite loop or promise chain would freeze the editor.
 */
export function instrumentCode(code: string): string {
  const insertions = new Map<number, string>();
  // Nodes are visited outermost first, so at one offset a later suffix precedes an earlier one.
  function wrapNode({ from, to }: { from: number; to: number }, prefix: string, suffix: string) {
    insertions.set(from, (insertions.get(from) ?? '') + prefix);
    insertions.set(to, suffix + (insertions.get(to) ?? ''));
  }

  parser.parse(code).iterate({
    enter({ name, node }) {
      if (LOOPS.includes(name)) {
        const body = node.getChild('Statement') ?? node.getChild(';');
        if (body) wrapNode(body, `{${LOOP_GUARD}();`, '}');
      } else if (FUNCTIONS.includes(name)) {
        const block = node.getChild('Block');
        const expression = name === 'ArrowFunction' && node.getChild('Expression', 'Arrow');
        if (block) wrapNode({ from: block.from + 1, to: block.to }, `${CALL_GUARD}();`, '');
        else if (expression) wrapNode(expression, `(${CALL_GUARD}(),`, ')');
      } else if (name === 'ThrowStatement') {
        const value = node.getChild('Expression');
        if (value) wrapNode(value, ` ${THROW_HOOK}((`, '))');
      }
    },
  });
  return [...insertions]
    .sort(([a], [b]) => b - a)
    .reduce((text, [offset, added]) => text.slice(0, offset) + added + text.slice(offset), code);
}
