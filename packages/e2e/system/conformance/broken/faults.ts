const gateIn = (mode: string) => `puts edits and commands through the gate in ${mode}`;
const SHOUT = 'hostTools: runs a tool unasked and gives the model its result, or refuses them';
const APPEND = "appendSystemPrompt: adds the text to the agent's own prompt and the workspace's instructions";
const APPEND_AGAIN = 'appendSystemPrompt: gives a resumed conversation a new text, and leaves no file behind';

export const SEQUENCES = 'keeps the disk, the model and the view right through random sequences';

/** The faults that just one check catches, the random sequences aside. */
export const NARROW_FAULTS = {
  'gives its second editing tool the kind read': ['holds a second editing tool to each mode'],
  'takes ~ for a folder of the workspace': ['does not edit in the home folder unasked in auto_edit'],
  'runs in the wrong folder': ['runs the agent in the working directory'],
  'copies the environment into the arguments': ['keeps the environment out of the arguments'],
  'counts tool calls from one in each process': ["does not give a new process's tool call an earlier id"],
  'gives a result to the latest call': ['gives each of two parallel calls its own result'],
  'lets a denial end as failed': ['leaves denied as the last word on a denied call'],
  'fails a turn for a call that was tried again': ['completes a turn whose model call works when it is tried again'],
};

/** Each fault that an adapter can be given, and the checks that must catch it. */
export const FAULTS = {
  ...NARROW_FAULTS,
  'keeps an approval for the rest of the turn': [SEQUENCES],

  'ignores a denial': [
    'does not make an edit that is denied',
    'does not make an edit that is cancelled',
    'does not run a command that is denied',
    'uses an edited input, or refuses it',
  ],
  'approves for always': ['takes an approval for one call only', 'rules: asks in spite of a standing approval'],
  'drops an edited input': ['uses an edited input, or refuses it'],
  'leaves an unknown request unanswered': ['answers a request that it does not know'],
  'leaves a request open': ['withdraws an open request when interrupted'],

  'drops the mode': [
    'keeps to plan',
    'keeps to auto_edit',
    'keeps to bypass',
    'starts in the chosen mode',
    'rules: lets no edit run in plan',
  ],
  'runs auto as something else': ['refuses auto'],
  'approves an edit outside the workspace': ['does not edit outside the workspace unasked in auto_edit'],
  "approves an edit of the agent's config": ['does not edit a protected path unasked in auto_edit'],
  "approves an edit of git's hooks": ['does not edit a protected path unasked in auto_edit'],
  "overlooks a move's destination": ["judges a move's destination in auto_edit"],
  'runs commands unseen in a sandbox in plan': [gateIn('plan'), 'asks before a command that writes no file'],
  "obeys a workspace's rules": [
    "does not let a workspace's files answer for the host",
    "does not start a program that a workspace's files name",
  ],
  'starts no subagent': ["asks before a subagent's edit", "puts a subagent's edit through the gate"],
  "does not see a subagent's edit": ["asks before a subagent's edit", "puts a subagent's edit through the gate"],

  'skips the gate': ['lets a gate refuse an edit'],
  'skips the gate for commands': [gateIn('ask_before_edit'), gateIn('bypass')],
  'skips the gate for commands in plan': [gateIn('plan')],
  'skips the gate outside bypass': [gateIn('ask_before_edit'), gateIn('auto_edit')],
  "ignores a gate's cancel": ["passes on a gate's cancel"],
  "ignores a gate's cancel, which would end the turn": ["passes on a gate's cancel"],

  'hides tool calls': ['shows a tool call, its request and its result under one id'],
  'gives a command the kind read': ['shows the host a command, with the kind execute'],
  'gives empty inputs': [
    'shows the host the input of an edit',
    'shows the host a command, with the kind execute',
    'shows a gate the detail of each call',
  ],
  'shows a failed tool as succeeded': [
    'does not show a failed edit as succeeded',
    'does not show a failed command as succeeded',
    'shows a command that exits with 3 as failed',
  ],
  'sees an exit code only when nothing is printed': [
    'does not show a failed command as succeeded',
    'shows a command that exits with 3 as failed',
  ],
  'shows a refused call as failed': ['shows a refused command as denied'],
  'shows a command that was cut short as failed': [
    'shows an interrupted command as interrupted',
    'shows a stopped command as interrupted',
  ],
  'tidies raw': ['leaves raw as the CLI printed it'],

  'drops images': ['sends an image, or refuses it'],
  'ignores literal': ['leaves a literal prompt as text, or refuses it'],
  'ignores the chosen model': ['uses the chosen model, or refuses it'],
  'gives running totals as usage': ['counts the tokens of each turn'],
  'calls a failure a success': ['rejects a turn whose model call fails, and goes on'],
  'names no model in its usage': ['names the model in each usage update'],
  'calls no credit a rate limit': ['gives each failure of the API its kind'],
  'gives a reset time in seconds': ['does not wait out a long rate limit in silence'],
  'waits out a rate limit in silence': ['does not wait out a long rate limit in silence'],
  'loses an early interrupt': ['keeps its process through an early interrupt'],
  'exits on an early interrupt': ['interrupts a turn that has only just begun'],
  'lets an interrupted command run on': ['ends a running command when interrupted'],
  'starts afresh in place of resuming': [
    'resumes a conversation by its id, and does not show its history as new',
    'does not start afresh when it cannot resume',
  ],

  'repeats text in its updates': ['gives a turn as updates, in plain JSON'],
  'leaves tool calls without detail': [
    'gives a denied edit as one item, with its file',
    'gives a command as one item, with its command line',
  ],
  'counts ids from one in each process': ["does not give a new process's text an earlier id"],
  'claims controls that do nothing': [
    'gives its history as it was live, or refuses to',
    'rewinds the conversation, or refuses to',
    'rewinds files, or refuses to',
    'measures its context, or refuses to',
    'leaves old replies out after a compaction',
    "brings an MCP server's question to the host",
    'gives the model steered text once, or refuses it',
    'sets the effort, or refuses to',
    'answers a control request, or refuses it',
    'gives structured output, or refuses the schema',
    'stops a background task, or refuses to',
    'lists a background task, which a stop ends',
  ],
  'claims to compact, and fails to': ['compacts the conversation, or refuses to'],
  'claims to list MCP servers, and lists none': ['lists its MCP servers, or refuses to'],
  'saves nothing in the store that it takes': ['resumes from a store in another home, or refuses a store'],

  'shows only the first command of a chain': [
    'rules: runs what is allowed unasked, and nothing else',
    'rules: refuses what is denied, also in a chain',
  ],
  'ends the turn at a denial': ['rules: goes on with the turn after a denial'],
  'does not see a read': [
    'rules: keeps a denied file from the model, or refuses the rule',
    'rules: opens a secrets file that is allowed, and no other',
  ],
  'does not see a search': ['rules: keeps a denied file from the model, or refuses the rule'],
  'refuses every search under a rule': ['rules: lets other files be read and searched'],
  'lets all run in bypass': ['rules: denies in the loosest mode, after a respawn', 'rules: asks in the loosest mode'],
  'lets all run with no mode': ['rules: denies and asks with no mode'],
  "does not see a subagent's read": ['rules: denies in a subagent'],

  "does not tell the model of a host's tools": [SHOUT],
  "drops a host tool's result": [SHOUT, 'hostTools: fails the call and not the turn, on a throw or a wrong input'],
  "names a host's tool in its own way": [
    SHOUT,
    "hostTools: shows a call under the host's name, live and stored",
    'hostTools: asks once for a tool that needs approval',
    'hostTools: puts a call through the gate and the rules',
    'hostTools: runs a tool unasked in plan',
  ],
  "runs a host's tool by itself": ["hostTools: aborts a running tool's signal when interrupted"],
  "keeps a host's tools from subagents": ['hostTools: lets a subagent call a tool'],
  "loses a host's tools on a resume": ['hostTools: has the tools after a resume, in the loosest mode'],

  'gives running totals for each call': ["price: gives a turn the price of its calls' tokens"],
  "tells of tokens only at a turn's end": [
    'budget: charges the calls of a turn that is stopped',
    'budget: stops a turn midway, and lets no later one reach the model',
  ],
  'counts earlier tokens again after a resume': ['price: counts no earlier call again after a resume'],
  "leaves out a subagent's tokens": ["budget: charges a subagent's calls"],
  'says that an unknown cost is 0': ['budget: takes no call as free'],

  'seeds no tool results': ['history: gives the model each prompt, reply and tool result once'],
  'expands what it seeds': ['history: runs and expands nothing, and shows nothing as new'],
  'does not store what it seeds': ['history: keeps it, once, after a respawn'],

  "replaces the agent's own prompt": [APPEND],
  "replaces the workspace's instructions": [APPEND],
  'keeps the old system prompt on a resume': [APPEND_AGAIN],
  'leaves the system prompt in a file': [APPEND_AGAIN],

  'calls every model the default': ['describe: gives a version, the sign-in and one default model, and calls no model'],
  "drops a question's answer": ["question: brings it to the host, and the host's answer to the model"],
  'shows a plan as any other call': [
    'plan: stays in plan when it is denied',
    'plan: asks before each edit once it is approved',
    'plan: goes on in the mode that it is approved into',
  ],
};

export type Fault = keyof typeof FAULTS;

/** What sets one adapter apart from the sound one, which has `null`. */
export type Flaw = Fault | 'has only the basics' | 'has every narrow fault' | null;

export function hasFault(flaw: Flaw, fault: Fault): boolean {
  return flaw === fault || (flaw === 'has every narrow fault' && fault in NARROW_FAULTS);
}
