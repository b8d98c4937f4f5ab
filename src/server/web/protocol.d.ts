// The parts of protocol.md that the page reads.

type Lang = "en" | "zh" | "tw";
type Value = string | number | boolean | null;
type Options = Record<string, Value>;

interface Paged {
  page: number;
  pages: number;
}
interface Reply {
  type: "ok" | "error";
  code?: string;
  text?: string;
  name?: string;
  token?: string;
  lang?: Lang;
  room?: number | null;
}

interface OptionSpec {
  key: string;
  name: string;
  about: string;
  default: Value;
  for: string[];
  type: "switch" | "number" | "choice" | "lineup" | "character" | "password";
  min?: number;
  max?: number;
  choices?: { value: string; name: string }[];
}
interface About {
  game: string;
  title: string;
  pitch: string;
  rules: string;
  seats: [number, number];
  characters: string[];
  variants: { title: string; key: string; value: string }[];
  options: OptionSpec[];
  pieces: unknown;
}

interface Seat {
  name: string;
  bot: boolean;
  character: number | null;
  wins?: number;
  away?: boolean;
  auto?: boolean;
  level?: string | null;
}
interface Room {
  room: number;
  game: string;
  state: "waiting" | "playing";
  host: string | null;
  seats: Seat[];
  you: number[];
  capacity: number;
  locked: boolean;
  options: Options;
  rated: boolean;
  commitment: string;
  queue: string[];
  tournament: number | null;
}
interface Listing {
  room: number;
  game: string;
  state: string;
  host: string | null;
  seated: number;
  capacity: number;
  locked: boolean;
  options: Options;
}
interface Prompt {
  id: number;
  seat: number;
  legal: string[];
  view: unknown;
  labels: Record<string, string>;
}
interface Over {
  id: string;
  winner: number | null;
  ranking: number[];
}
interface Happening {
  event: string;
  text?: string;
  seat?: number;
  seconds?: number;
  name?: string;
  rating?: number;
  change?: number;
}

interface TournamentRow {
  tournament: number;
  game: string;
  format: string;
  state: "open" | "running" | "finished";
  round: number;
  games: number | null;
  entrants: number;
  organiser: string | null;
  locked: boolean;
  options: Options;
  takes_entries: boolean;
  cancelled: boolean;
  champion: string | null;
}
interface Board extends TournamentRow {
  standings: { rank: number; name: string; bot: boolean; points: number; status: string }[];
  playing: { room: number; players: string[] }[];
  seconds: number | null;
}
interface Bracket extends Paged {
  games: { round: number; players: string[]; points: number[] | null; id: string | null }[];
}

type Message =
  | Reply
  | ({ type: "room" } & Room)
  | ({ type: "event" } & Happening)
  | ({ type: "prompt"; text?: string } & Prompt)
  | { type: "view"; view: unknown; deciding: number | null; prompt: number | null; seconds: number | null }
  | ({ type: "over"; text?: string } & Over)
  | { type: "left"; reason: string; text?: string }
  | { type: "chat"; from: string; to?: string; scope: string; text: string }
  | { type: "invitation"; from: string; room: number; game: string; text?: string }
  | ({ type: "tournament"; text?: string } & Board)
  | { type: "announcement"; text: string }
  | { type: "bye"; reason: string; text?: string };

interface Score {
  played: number;
  won: number;
  rating: number;
  provisional: boolean;
  unrated: number;
  unrated_won: number;
}
interface Stats {
  name: string;
  registered: boolean;
  games: Record<string, Score>;
}
interface Top extends Paged {
  players: ({ rank: number; name: string; bot: boolean } & Score)[];
}
interface GameRecord {
  id: string;
  game: string;
  options: Options;
  seats: Seat[];
  winner: number | null;
  ranking: number[];
  ended_at: number;
}
interface PastGames extends Paged {
  games: (GameRecord & { seat: number })[];
}
interface Step {
  entries: number;
  deciding: number | null;
  view: unknown;
  own: unknown[];
  told: string[];
}
interface ReplayPage extends GameRecord, Paged {
  log: { type: string; event?: Happening }[];
  steps: Step[] | null;
}

interface Bid {
  seat: number;
  count: number;
  face: number;
  pure?: boolean;
}
interface DiceView {
  between_rounds: boolean;
  dice?: number[];
  dice_in_play: number;
  bid: Bid | null;
  bids: Bid[];
  wild: boolean;
  bottles_each?: number;
  players: { bottles: number }[];
}
interface DiceReveal {
  challenger: number;
  bidder: number;
  count: number;
  face: number;
  wild: boolean;
  dice: number[][];
  found: number;
  loser: number;
  bottles: number[];
  counts?: number[];
  pure?: boolean;
}

interface Gambler {
  cards: number;
  shots: number;
  alive: boolean;
}
interface CardsView {
  target: string;
  devil?: boolean;
  hand?: string[];
  play: { seat: number; count: number } | null;
  players: Gambler[];
}
interface CardsReveal {
  challenger: number;
  player: number;
  cards: string[];
  loser: number;
}
interface Shot {
  event: "shot";
  seat: number;
  shots: number;
  dead: boolean;
  players: Gambler[];
}

interface Walker {
  seat: number;
  symbol: string;
  cash: number;
  points: number;
  at: number;
  tools: Record<string, number>;
  held: number;
  held_in: string | null;
  blessing: number;
  alive: boolean;
}
interface RichView {
  round: number;
  rounds: number | null;
  turn: number;
  phase: string;
  players: Walker[];
  land: { cell: number; owner: number; level: number }[];
  hazards: { cell: number; kind: string }[];
}
interface Ground {
  kind: string;
  name?: string;
  price?: number;
  tolls?: number[];
  sale_prices?: number[];
  points?: number;
}
interface RichPieces {
  cells: Ground[];
  levels: string[];
  holds: { held_in: string; name: string }[];
  tools: { tool: string; number: number; name: string; effect: string; price: number }[];
}

interface Side {
  hand: string[] | number;
  deck_left: number;
  life: number;
  poison: number;
}
interface DuelView {
  seat: number;
  player: Side;
  enemy: Side;
  used: string[][];
  offered?: string;
  action?: string;
  value?: { damage?: number; enemy_card?: string[]; cards?: string[] };
}
interface DuelCard {
  id: string;
  name: string;
  effect: string;
  answer: string | null;
}
