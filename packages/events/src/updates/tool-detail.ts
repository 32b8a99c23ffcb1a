import type { JsonObject } from '../json.js';

/** What to show a person of a tool call, typed by what the tool does. Show a type that you don't know as `other`. */
export type ToolDetail =
  | EditDetail
  | CommandDetail
  | ReadDetail
  | SearchDetail
  | FetchDetail
  | QuestionDetail
  | PlanDetail
  | SubagentDetail
  | OtherDetail;

/** What every detail has. */
interface DetailBase {
  /** What the call acts on, for a heading: its paths, command, address or the like. It may be empty, or long. */
  readonly subject: string;
  /** The fields of the input that the detail does not show, if any. Show them to whoever approves the call. */
  readonly otherInput?: JsonObject;
}

/** A change to one file. */
export interface FileChange {
  /** The file, as the agent names it. */
  readonly path: string;
  /** `write` gives the file a whole new content, where it is not known whether the file exists. */
  readonly change: 'create' | 'update' | 'write' | 'delete' | 'move';
  /**
   * The hunks of a unified diff, with no file header; empty if the agent gives none. Until the edit has run, line
   * numbers may count from the start of the replaced text.
   */
  readonly diff: string;
  /** With `write`: the new content, for a host that can compare it with the file. */
  readonly content?: string;
  /** With `move`: the new path. */
  readonly movedTo?: string;
}

/** Files are created, changed, moved or deleted. */
interface EditDetail extends DetailBase {
  readonly type: 'edit';
  /** Each file that the call changes. */
  readonly files: readonly FileChange[];
}

/** A shell command is run. What it printed is the call's `output`. */
interface CommandDetail extends DetailBase {
  readonly type: 'command';
  /** The command line. */
  readonly command: string;
  /** `null` until the command has exited, and where the agent doesn't say. */
  readonly exitCode: number | null;
  /** The model's own account of the command. Nothing checks that it is true. */
  readonly description?: string;
}

/** Files are read. */
interface ReadDetail extends DetailBase {
  readonly type: 'read';
  /** Each file that the call reads. */
  readonly paths: readonly string[];
}

/** Files or the web are searched. */
interface SearchDetail extends DetailBase {
  readonly type: 'search';
  /** The words or the pattern. */
  readonly query: string;
  /** The file or folder that is searched, if the call names one. */
  readonly path?: string;
}

/** An address is fetched. */
interface FetchDetail extends DetailBase {
  readonly type: 'fetch';
  /** The address, as the model wrote it. Check its scheme before you make a link of it. */
  readonly url: string;
}

/** A question for the user. */
export interface Question {
  /** The question's text, which is also the key of its answer. */
  readonly question: string;
  /** A short label for it. */
  readonly header: string;
  /** The choices. The user may also answer in their own words. */
  readonly options: readonly {
    /** The choice's text, which is the answer if the user picks it. */
    readonly label: string;
    /** What the choice means. */
    readonly description: string;
  }[];
  /** Whether several choices may be picked. */
  readonly multiSelect: boolean;
  /** What the user answered, once they have. */
  readonly answer?: string;
}

/** The user is asked to choose. */
interface QuestionDetail extends DetailBase {
  readonly type: 'question';
  /** What the model wants to know. */
  readonly questions: readonly Question[];
}

/** A plan is proposed for approval. */
interface PlanDetail extends DetailBase {
  readonly type: 'plan';
  /** The plan, in Markdown. */
  readonly plan: string;
}

/** A subagent is launched. Its items have this call's id as their `parentId`. */
interface SubagentDetail extends DetailBase {
  readonly type: 'subagent';
  /** The subagent's instructions. */
  readonly prompt: string;
  /** Which of the agent's subagents it is, if the call says. */
  readonly agentType?: string;
}

/** Any other tool, such as an MCP server's. Its whole input is in `otherInput`. */
interface OtherDetail extends DetailBase {
  readonly type: 'other';
}
