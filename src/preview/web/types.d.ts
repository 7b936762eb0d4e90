// The server's shapes, as action.rs and view.rs define them.

export interface Form {
  base_url: string;
  max_pages: string;
  max_depth: string;
  robots: boolean;
  markdown: boolean;
}

export type Edit =
  | { set: "setting"; field: keyof Form; value: string }
  | { set: "title" | "summary"; edition: string; text: string }
  | { set: "section_name"; edition: string; section: string; text: string }
  | { set: "section_listed" | "section_optional"; edition: string; section: string; on: boolean }
  | { set: "section_place"; edition: string; section: string; up: boolean }
  | { set: "page_listed"; file: string; on: boolean }
  | { set: "page_title" | "page_description" | "page_section"; file: string; text: string }
  | { set: "held_back"; path: string; on: boolean };

export type Action =
  | { do: "edit"; edit: Edit; typing?: string }
  | { do: "undo" | "redo" | "discard" | "save" | "read" };

export interface Problem {
  field: keyof Form | null;
  message: string;
}

export interface View {
  problems: Problem[];
  refusals: Problem[];
  remark: string | null;
  form: Form;
  undo: string | null;
  redo: string | null;
  config_path: string;
  toml: string;
  can_save: boolean;
  has_unsaved: boolean;
  is_at_risk: boolean;
  site: Site | null;
  detail: Detail | null;
  sizes: [path: string, tokens: string][] | null;
}

export interface Edition {
  name: string;
  title: string;
  summary: string | null;
  index: string;
}

export interface Site {
  dir: string;
  base_url: string;
  base_source: string | null;
  editions: Edition[];
  sections: Section[];
  indexes: Index[];
  unwritten: string[];
  pages: Row[];
  warnings: Warning[];
  notices: Warning[];
  withheld_by: string | null;
}

export interface Section {
  detected: string;
  name: string;
  edition: string;
  links: number;
  optional: boolean;
  dropped: boolean;
}

export interface Warning {
  message: string;
  files: string[];
}

export interface Markdown {
  text: string;
  html: string;
  tokens: string;
}

export interface Index extends Markdown {
  path: string;
}

export type Outcome = "Listed" | "Left out" | "Held back";

export interface Row {
  outcome: Outcome;
  file: string;
  title: string | null;
  depth: number | null;
  index: string | null;
  section: string | null;
  listed: boolean;
  reason: string | null;
  why: string;
  is_kept: boolean;
  is_by_hand: boolean;
  source: string | null;
  role: string | null;
  role_reason: string | null;
  doubt: string | null;
  lock: string | null;
}

export interface PageReport {
  file: string;
  url: string;
  listed: boolean;
  why: string;
  depth: number | null;
  title: string | null;
  title_source: string | null;
  description: string | null;
  description_source: string | null;
  index: string | null;
  section: string | null;
  section_source: string | null;
  language: string | null;
  version: string | null;
  charset: string | null;
  charset_source: string | null;
  markdown: string | null;
  source: string | null;
  declared: string | null;
  role: string | null;
  runner_up: string | null;
  margin: number | null;
  role_reasons: string[];
}

export interface Detail {
  outcome: Outcome;
  page: PageReport;
  chain: string[];
  lock: string | null;
  moved_to: string | null;
  holdable: Holdable[];
  copy: Markdown | null;
  copy_error: string | null;
}

export interface Holdable {
  path: string;
  pages: number;
  is_held_back: boolean;
}

// The rest exist only in the browser.

/** Some actions, and the view that they led to. */
export interface Answer {
  actions: Action[];
  view: View;
}

/** The pages behind one bar of a chart. */
export interface Group {
  name: string;
  holds: (row: Row) => boolean;
}
