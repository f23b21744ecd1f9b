// The types of the files in `explanations/`, which explain what IDL cannot. All text in them is inline Markdown.
import type { MemberId } from "./changes.ts";

/** `form` is Chromium's declarative API. The others are named after their entry point, or are the current draft. */
export type ApiName = "draft" | "document" | "form" | "navigator";

export interface ExceptionNote {
  /** The error's name. Absent where the promise rejects with a value from the page, such as an abort reason. */
  name?: string;
  when: string;
  /** Entries of content/errors.json with Chromium's messages. */
  messageIds?: string[];
}

export interface BehaviorNote {
  heading: string;
  /** The source label, if it is not that of the page's API. */
  source?: "chromium" | "guidance" | "reported" | "former-draft";
  paragraphs?: string[];
  /** A probe group, shown as a table. */
  probes?: string;
}

export interface PageNotes {
  /** The URL below /reference/api/. A slug with a slash is a child of the page before the slash. */
  slug: string;
  title: string;
  /** The sidebar text, if shorter than the title. */
  label?: string;
  /** The explanation of each member that the page documents. The first is the page's subject, in one line. */
  members: Record<MemberId, string>;
  syntax: string;
  syntaxLanguage?: "html" | "css" | "http";
  /** The explanation of each of the subject's parameters. */
  parameters?: Record<string, string>;
  returns?: string;
  /** In the order of the checks. */
  exceptions?: { intro: string; checks?: ExceptionNote[] };
  behavior?: BehaviorNote[];
  /** A path under content/examples. */
  example: string;
}
