// A link holds a game's line as SGF in base64url. It follows the #, so no server ever sees it.

const LINK_START = "#v1=";

/** @param {string} line ASCII. */
export function linkTo(line) {
  const code = btoa(line).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.split("#")[0] + LINK_START + code;
}

/**
 * Null for text that is no such link, and empty for one that is damaged.
 * @param {string} link
 */
export function lineInLink(link) {
  const [, code] = link.trim().split(LINK_START);
  if (code === undefined) return null;
  try {
    return atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    return "";
  }
}
