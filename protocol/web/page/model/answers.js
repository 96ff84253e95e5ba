// The types of the library's JSON answers. docs/library.md says what the fields mean.

/** @typedef {"black" | "white"} Colour */
/** @typedef {"top" | "bottom"} Rows */

/**
 * @typedef {object} Catalogue
 * @property {string} version
 * @property {number} least_side
 * @property {number} most_side
 * @property {number} levels
 * @property {string[]} rules
 * @property {{name: string, title: string, summary: string, usual_rule: string}[]} openings
 * @property {string[]} searches
 * @property {string[]} varieties
 */

/**
 * @typedef {object} Step
 * @property {number} within
 * @property {number} outside
 * @property {number} fewest
 * @property {number} most
 * @property {number} declared
 * @property {string[]} offers
 */

/**
 * @typedef {object} State
 * @property {number} node
 * @property {string} rule
 * @property {number} width
 * @property {number} height
 * @property {string} opening
 * @property {string | null} opening_name
 * @property {string} black
 * @property {string} white
 * @property {{cell: string, colour: Colour, number: number}[]} stones
 * @property {Colour} to_move
 * @property {Colour} actor
 * @property {Colour} opener
 * @property {string[]} actions
 * @property {string[]} legal
 * @property {Record<string, string>} forbidden
 * @property {Step | null} step
 * @property {Colour | "draw" | null} result
 * @property {string | null} reason
 * @property {string[]} winning_line
 * @property {string} comment
 * @property {Record<string, string>} labels
 */

/**
 * @typedef {object} TreeMove
 * @property {number} node
 * @property {"start" | "move" | "pass" | "setup"} kind
 * @property {string} [cell]
 * @property {Colour} [colour]
 * @property {boolean} has_comment
 */

/** @typedef {{size: number, line: (TreeMove & {branches: TreeMove[][]})[]}} Tree */

/**
 * @typedef {object} Reading
 * @property {string} format
 * @property {boolean} has_more
 * @property {boolean} assumed_rule
 * @property {boolean} assumed_offsets
 * @property {boolean} replaced_text
 */

/** @typedef {{win_rate: number, proven: "win" | "loss" | null}} Value */
/** @typedef {Value & {move: string, why?: string, line: string[]}} Line */
/** @typedef {{depth: number, nodes: number, ms: number, moves: Line[]}} Analysis */
/** @typedef {"win" | "none" | "unknown"} Solved */
/** @typedef {{result: Solved, win?: Line, proof?: string}} Solution The worker adds the SGF. */

/**
 * @typedef {object} Defence
 * @property {Solved} result
 * @property {Line} [threat]
 * @property {Line[]} [defences]
 * @property {string[]} [delays]
 * @property {string[]} [unknown]
 */

/**
 * @typedef {object} Judgement
 * @property {number} number
 * @property {Colour} colour
 * @property {string} move
 * @property {string} verdict
 * @property {boolean} is_fault
 * @property {boolean} loses_by_force
 * @property {Line} [best]
 * @property {string[]} reply
 */

/** @typedef {Value & Judgement} JudgedMove */

export {};
