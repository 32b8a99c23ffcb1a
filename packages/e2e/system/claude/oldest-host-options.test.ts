import { describeHostOptions } from '../../test/claude/host-options.js';
import { OLDEST_CLAUDE } from './oldest.js';

describeHostOptions(OLDEST_CLAUDE);
