// The server's shapes, as view.rs and choices.rs define them.

export interface Form {
  base_url: string;
  max_pages: string;
  max_depth: string;
  robots: boolean;
  markdown: boolean;
}

export type Mark = "none" | "keep" | "exclude";

export interface Choices {
  form: Form;
  marks: Record<string, Mark>;
}

export interface Start {
  form: Form;
  config_path: string;
  settings_hash: string;
}

export interface Problem {
  field: keyof Form | null;
  message: string;
}

export interface Overview {
  problems: Problem[];
  site: Site | null;
}

export interface Site {
  dir: string;
  base_url: string;
  base_source: string | null;
  indexes: Index[];
  pages: Row[];
  warnings: Warning[];
  toml: string;
  withheld_by: string | null;
}

export interface Warning {
  message: string;
  files: string[];
}

export interface Markdown {
  text: string;
  html: string;
}

export interface Index extends Markdown {
  path: string;
}

export interface Row {
  file: string;
  title: string | null;
  depth: number | null;
  index: string | null;
  section: string | null;
  listed: boolean;
  reason: string | null;
  why: string;
  mark: Mark;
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
}

export interface Detail {
  page: PageReport;
  chain: string[];
  lock: string | null;
  copy: Markdown | null;
  copy_error: string | null;
}

/** The pages behind one bar of a chart. It exists only in the browser. */
export interface Group {
  name: string;
  holds: (row: Row) => boolean;
}
