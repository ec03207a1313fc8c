/** A refusal from the server, or the lack of any answer. */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {string} detail
   * @param {number} [status]
   */
  constructor(code, detail, status) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/**
 * Calls a route of the JSON API.
 * @param {string} method
 * @param {string} url
 * @param {{body?: object, token?: string | null}} [details]
 * @returns {Promise<any>}
 */
export async function request(method, url, { body, token } = {}) {
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  if (token) headers.set("Authorization", `Bearer ${token}`);
  let response;
  let answer;
  try {
    const signal = AbortSignal.timeout(30_000);
    response = await fetch(url, { method, headers, body: body && JSON.stringify(body), signal });
    answer = await response.json();
  } catch {
    throw new Problem("unreachable", "The server cannot be reached. It may have been stopped.");
  }
  if (!response.ok) throw new Problem(answer.code, answer.detail, response.status);
  return answer;
}

/** An id for an action. Plain HTTP has no `crypto.randomUUID`. */
export function freshId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");
}
