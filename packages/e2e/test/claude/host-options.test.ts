import { CLAUDE } from '../support/claude.js';
import { describeHostOptions } from './host-options.js';

describeHostOptions(CLAUDE);
