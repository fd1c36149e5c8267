// Error assertions that do not depend on the wording of a message.
import assert from 'node:assert/strict';

/**
 * Returns an `assert.rejects` validator for a RangeError whose message contains each of `terms`:
 * first the option's name, which is also its `option`, then the rejected value or the limit.
 */
export const isRangeError =
  (...terms) =>
  (error) => {
    assert.equal(error.name, 'RangeError', String(error.message));
    assert.match(error.code, /^(invalid-value|unknown-option|limit-exceeded)$/);
    if (error.code !== 'unknown-option') assert.equal(error.option, terms[0]);
    for (const term of terms)
      assert.ok(error.message.includes(term), `"${term}" in ${error.message}`);
    return true;
  };
