// The JSON that the engine speaks. src/study/page.rs is its other half.

/** @typedef {[number, number]} Point */
/** @typedef {"black" | "white"} Colour The first player is always "black", whatever the notation shows. */
/** @typedef {Point | null} Move A pass is null. */
/** @typedef {{ points: [Point, Colour | null][], to_move: Colour }} Edit */
/** @typedef {Move | Edit | string} Turn A string is an action of an opening procedure. */
/** @typedef {{ black?: Point[], white?: Point[], dead?: Point[], captures?: number[], to_move?: Colour | null }} Setup */
/** @typedef {{ rule: string, size: string, setup?: Setup, procedure?: string | null, turns: Turn[] }} Position */

/**
 * @typedef {object} Request What an opening procedure asks for.
 * @property {"place" | "offer" | "declare" | "swap" | "pick"} kind
 * @property {number} count
 * @property {number} drafted
 * @property {number | null} declared
 * @property {Record<Colour, string> | null} colours The action that takes each colour, if one may be chosen.
 */

/** @typedef {{ kind: string, stones: Point[] }} Row */

/**
 * @typedef {object} View
 * @property {string} rule
 * @property {number} width
 * @property {number} height
 * @property {Colour} to_move
 * @property {Point[]} black
 * @property {Point[]} white
 * @property {Point[]} dead
 * @property {Record<Colour, number>} captures
 * @property {Colour | "draw" | null} result
 * @property {string | null} reason
 * @property {{ point: Point, kind: string }[]} forbidden
 * @property {{ point: Point, kind: string | null, rows: Row[] }[]} explanations
 * @property {Point[]} restricted
 * @property {Point | null} last_move
 * @property {Point[]} last_captured
 * @property {Point[]} winning_row
 * @property {Move[]} moves The moves since stones were last set up.
 * @property {Colour | null} actor The colour held by whoever acts next.
 * @property {Colour} first_player The colour now held by whoever placed the first stone.
 * @property {string | null} opening
 * @property {Point[]} offered
 * @property {Request | null} request
 * @property {boolean} may_pass
 * @property {boolean} has_subject Whether a move is still to be found.
 * @property {boolean} has_fifths
 */

/**
 * @typedef {object} Notes
 * @property {string} [comment]
 * @property {[Point, string][]} [labels]
 * @property {[Point, string][]} [shapes]
 */

/**
 * @typedef {object} Info
 * @property {string} black
 * @property {string} white
 * @property {string} name
 * @property {string} event
 * @property {string} site
 * @property {string} round
 * @property {string} date
 * @property {Colour | "draw" | null} result
 * @property {string} reason
 * @property {string | null} procedure
 */

/**
 * @typedef {object} GameRecord
 * @property {number} version
 * @property {string} rule
 * @property {boolean} [rule_assumed]
 * @property {string} size
 * @property {Info} info
 * @property {Setup} [setup]
 * @property {(Notes & { parent: number, turn: Move | Edit })[]} nodes The root first, and each after its parent.
 */

/** @typedef {{ name: string, columns: string, black: string, white: string }} Notation */

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} size
 * @property {string} weights
 * @property {boolean} has_captures
 * @property {boolean} has_fouls
 * @property {string[]} procedures
 */

/**
 * @typedef {object} Catalogue
 * @property {string} version
 * @property {Rule[]} rules
 * @property {Notation[]} notations
 * @property {[number, number]} sides
 * @property {number} levels
 * @property {number} file_bytes
 */

/** @typedef {{ win_rate: number, score: string, moves: Point[], twins: Point[] }} Line */
/** @typedef {{ lines: Line[], depth: number, nodes: number, ms: number }} Ranking */
/** @typedef {{ status: "win" | "none" | "unknown", means: string | null, line: Move[] }} Solution */

/** @typedef {{ win_rate: number, forced: Colour | null }} Standing The first player's. */

/**
 * @typedef {object} Judged
 * @property {number} number
 * @property {Colour} colour
 * @property {Move} point
 * @property {Point[]} removed
 * @property {Point[]} flipped
 * @property {"inaccuracy" | "mistake" | "blunder" | null} judgement
 * @property {boolean} missed_win
 * @property {(Standing & { line: Move[], kind: string | null }) | null} better
 * @property {string | null} comment
 */
/** @typedef {Standing & Judged} Verdict */

/**
 * @typedef {object} Review
 * @property {Standing & { black: Point[], white: Point[], comment: string | null }} start
 * @property {Verdict[]} moves
 * @property {number | null} losing_move
 * @property {number} moves_left_out
 */

/**
 * @typedef {object} Puzzle
 * @property {Position} position
 * @property {"win" | "defend" | null} task Unknown for a position from a file, until it is looked at.
 * @property {number | null} grade
 * @property {Move[]} line
 * @property {string} comment
 */

/** @typedef {{ point: Move, win_rate: number | null, result: string | null, games: number }} BookMove */

/**
 * Each call's arguments, its result and its news.
 * @typedef {object} Calls
 * @property {[object, Catalogue]} catalogue
 * @property {[Position, View]} view
 * @property {[{ bytes: string, rule?: string, size?: string, is_link?: boolean }, { records: GameRecord[], warnings: string[] }]} open
 * @property {[{ records: GameRecord[], format: string }, { bytes: string, warnings: string[] }]} save
 * @property {[object, { name: string, bytes: string }]} file
 * @property {[Position, { name: string, comment: string, labels: [Point, string][], moves: BookMove[] } | null]} book
 * @property {[{ position: Position, comment: string | null, ranking: Ranking | null }, null]} add_to_book
 */

/**
 * @typedef {object} Jobs
 * @property {[{ position: Position, level: number, time_ms: number, left_ms?: number, increment_ms?: number, seed: number }, { turn: Turn, points: Point[] }, never]} think
 * @property {[{ position: Position, lines: number, fifths?: number }, Ranking, Ranking]} analyse
 * @property {[{ position: Position, time_ms: number }, Solution, never]} solve
 * @property {[{ position: Position, time_ms: number }, { turn: Move, is_lost: boolean }, never]} defend
 * @property {[{ position: Position, time_ms: number }, { task: "win" | "defend", line: Move[] }, never]} pose
 * @property {[{ record: GameRecord, time_ms: number }, Review, { done: number, total: number }]} review
 * @property {[{ record: GameRecord }, (Omit<Puzzle, "position" | "comment"> & { after: number })[], never]} puzzles
 * @property {[{ depth: number }, { nodes: number, ms: number }, never]} bench
 */

/**
 * The way to a back end. It carries messages as text.
 * @typedef {object} Transport
 * @property {boolean} isNative
 * @property {(id: number, text: string) => void} send Sends a call that is answered at once.
 * @property {(id: number, text: string, weights: string[]) => void} start Starts a job, and stops the last.
 * @property {(weights: string) => unknown} [keep] Makes sure that a rule can be played offline.
 * @property {() => void} stop Makes the job answer at once.
 */

/**
 * @typedef {object} Listener
 * @property {(reply: { id: number, result?: unknown, news?: unknown, error?: string }) => void} receive
 * @property {() => string[]} unanswered
 * @property {(isConnected: boolean) => void} connected
 */

export {};
