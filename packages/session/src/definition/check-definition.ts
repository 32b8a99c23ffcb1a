import type { JsonObject } from '@activecli/events';
import { type OptionRule, type OptionRules, optionRules, TOOL_KINDS } from '@activecli/events/wire';
import { checkOptions } from '../check-options.js';
import { invalidOption } from '../errors.js';
import type { AdapterDefinition, Supports } from './definition.js';
import type { ToolDefinition } from './tools.js';

const { flag, object, text, texts, function: method } = optionRules;

const REQUIRED = ['name', 'tools', 'launch', 'prompt', 'decode'] as const;

const DEFINITION: OptionRules<AdapterDefinition> = {
  name: text,
  protectedPaths: texts,
  instructionFiles: texts,
  logFolder: text,
  supports: object,
  tools: object,
  inspect: method,
  launch: method,
  explainExit: method,
  start: method,
  sessionIdOf: method,
  responseIdOf: method,
  prompt: method,
  interrupt: method,
  decode: method,
  request: method,
  refuse: method,
  ping: method,
  controls: method,
};

const SUPPORTS: OptionRules<Supports> = {
  resume: flag,
  fork: flag,
  sessionId: flag,
  model: flag,
  images: flag,
  literal: flag,
  trustWorkspace: flag,
  appendSystemPrompt: flag,
  mcpServers: flag,
  readRules: flag,
  hostTools: flag,
  cost: flag,
};

const PATH: OptionRule = ["a field's name, or a function", (value) => ['string', 'function'].includes(typeof value)];
const TOOL: OptionRules<ToolDefinition> = {
  kind: text,
  path: PATH,
  content: text,
  to: text,
  command: text,
  cwd: text,
  pattern: text,
  url: text,
};

/** @throws `invalid_option` for a field that is unknown, missing or of the wrong form. */
export function checkDefinition(definition: AdapterDefinition<JsonObject>): void {
  checkOptions('defineAdapter', definition, DEFINITION);
  const missing = REQUIRED.filter((field) => definition[field] === undefined);
  if (missing.length > 0) throw invalidOption(`defineAdapter needs ${missing.join(', ')}.`);
  const { supports = {}, tools, ping, responseIdOf, request } = definition;
  checkOptions('supports', supports, SUPPORTS);
  if (ping && !responseIdOf) throw invalidOption('ping needs responseIdOf.');
  if (supports.readRules && !request) throw invalidOption('supports.readRules needs request.');
  for (const [name, tool] of Object.entries(tools)) {
    checkOptions(`the tool ${name}`, tool, TOOL);
    if (!TOOL_KINDS.includes(tool.kind))
      throw invalidOption(`The tool ${name} needs a kind: one of ${TOOL_KINDS.join(', ')}.`);
    if (tool.kind === 'move' && tool.to === undefined && typeof tool.path !== 'function') {
      throw invalidOption(`The tool ${name} moves files, so it needs to, or a function as its path.`);
    }
  }
}
