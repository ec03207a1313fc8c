// What the JSON API sends, as far as these pages read it. Only the type checker loads this file.

/**
 * @typedef {object} Schema
 * @property {string | string[]} type
 * @property {unknown[]} [enum]
 * @property {Schema} [items]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {boolean} [writeOnly]
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {number[]} players
 * @property {boolean} cooperative
 * @property {boolean} real_time
 * @property {string[]} bots
 * @property {boolean} featured
 * @property {string | null} kind
 * @property {number[] | null} playing_minutes
 * @property {{properties: Record<string, Schema>}} options
 *
 * @typedef {Game & {rules_html: string, how_to_play_html: string, about_bots: Record<string, string>}} Rulebook
 *
 * @typedef {object} Choice
 * @property {string} text
 * @property {string[]} picks
 * @property {string} words
 * @property {string[]} prompts
 * @property {number[]} stages
 *
 * @typedef {{name: string, active: boolean, score: number | null, badges: string[], result: string | null}} Player
 *
 * @typedef {{key: string, column: number | null, row: number | null}} Button
 *
 * @typedef {object} Scene
 * @property {string} status
 * @property {Player[]} players
 * @property {{label: string, text: string}[]} notes
 * @property {Choice[]} choices
 * @property {Button[]} buttons
 * @property {boolean} others_play_on
 *
 * @typedef {object} Step
 * @property {number} number
 * @property {number | null} seat
 * @property {string | null} action
 * @property {{code: string, text: string}[]} events
 *
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {"open" | "human" | "bot"} kind
 * @property {boolean} connected
 * @property {boolean} away
 * @property {boolean} ready
 * @property {number} wins
 * @property {number | null} seconds_left
 * @property {number | null} deadline
 * @property {boolean} maker
 * @property {string | null} kept_for
 *
 * @typedef {object} SeatChange
 * @property {number} seat
 * @property {"left" | "removed" | "taken"} what
 * @property {string} name
 * @property {number} match
 * @property {number} step
 * @property {string} [by]
 *
 * @typedef {{results: string[], winners: number[], reason: string, text: string}} Outcome
 *
 * @typedef {object} View
 * @property {number} steps
 * @property {Outcome | null} outcome
 * @property {number[]} [out]
 * @property {number[]} [asked]
 * @property {Record<string, unknown>} options
 * @property {{timing?: {started?: boolean}}} table
 *
 * @typedef {object} State
 * @property {string} game
 * @property {string} title
 * @property {boolean} real_time
 * @property {"waiting" | "playing" | "paused" | "over" | "abandoned"} status
 * @property {number} match
 * @property {number | null} seat
 * @property {boolean} maker
 * @property {Seat[]} seats
 * @property {number} finished
 * @property {string[]} fixed
 * @property {string | null} fixed_by
 * @property {View} view
 * @property {number[]} active_seats
 * @property {Outcome | null} outcome
 * @property {string | null} problem
 * @property {number | null} due_in
 * @property {Record<string, number | null> | null} clock
 * @property {number | null} now the server's time, if there is a clock
 * @property {boolean} serious
 * @property {SeatChange[]} seat_changes
 * @property {{seat: number, waiting_for: number[], declined: boolean} | null} take_back
 * @property {{match: number, steps: number}[]} taken_back
 * @property {Step[]} history
 * @property {Scene} scene
 * @property {string} svg
 * @property {string} link
 *
 * @typedef {{frame: number, frames: number, view: View, history: Step[], scene: Scene, svg: string}} Frame
 */

export {};
