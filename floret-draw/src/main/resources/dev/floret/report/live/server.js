// Talks to Floret. A request that is lost is sent again, and the page says so while Floret does not answer.

const RETRY_DELAYS_MS = [200, 800];
const PATIENCE_MS = 3000;
const STOPPED = "Floret cannot be reached. If it has stopped, you can still save the model that this page holds.";
const SILENT = "Floret is not answering. The page goes on waiting for it.";

const connection = /** @type {HTMLElement} */ (document.getElementById("connection"));

/** Thrown once the page has said that Floret cannot be reached. */
export class Unreachable extends Error {}

export function isReachable() {
  return connection.textContent === "";
}

/** @param {string} text empty if all is well */
function sayOfConnection(text) {
  if (connection.textContent !== text) {
    connection.textContent = text;
  }
  connection.hidden = text === "";
}

/** An answer may be long in coming, which is fine while Floret answers a ping. */
async function ping() {
  try {
    await fetch("ping", { signal: AbortSignal.timeout(PATIENCE_MS) });
    sayOfConnection("");
  } catch {
    sayOfConnection(SILENT);
  }
}

/** @param {string} path @param {RequestInit} options */
async function attempt(path, options) {
  const watch = setInterval(ping, PATIENCE_MS);
  try {
    const response = await fetch(path, options);
    // What stands at this address may be a tunnel without an end, or another run of Floret.
    return response.status === 403 || response.status > 500 ? null : { ok: response.ok, body: await response.blob() };
  } catch {
    return null;
  } finally {
    clearInterval(watch);
  }
}

/**
 * Each try bears the same key, by which Floret acts only once.
 * @param {string} path @param {RequestInit} [options] @returns {Promise<{ok: boolean, body: Blob}>}
 */
export async function send(path, options = {}) {
  const headers = { "Idempotency-Key": String(crypto.getRandomValues(new BigUint64Array(1))) };
  for (let tries = 0; ; tries++) {
    const reply = await attempt(path, { ...options, headers });
    if (reply) {
      sayOfConnection("");
      return reply;
    }
    if (tries === RETRY_DELAYS_MS.length) {
      sayOfConnection(STOPPED);
      throw new Unreachable();
    }
    await new Promise((wake) => setTimeout(wake, RETRY_DELAYS_MS[tries]));
  }
}

/** @param {string} path @param {Blob} body */
export async function post(path, body) {
  return JSON.parse(await (await send(path, { method: "POST", body })).body.text());
}
