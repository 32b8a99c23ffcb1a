import { AcpAdapter } from '@activecli/adapter-acp';
import { startScriptedGeminiApi } from '@activecli/testing';
import { describeConformance } from '@activecli/testing/conformance';
import { GEMINI, shell } from '../support/gemini.js';

describeConformance({
  adapter: AcpAdapter.gemini({ executable: GEMINI, trustWorkspace: true }),
  startModel: startScriptedGeminiApi,
  modes: ['plan', 'ask_before_edit', 'auto_edit', 'bypass'],
  writeFile: (path, content) => ({ tool: 'write_file', input: { file_path: path, content } }),
  runCommand: shell,
});
