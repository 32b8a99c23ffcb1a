import { describeConformance } from '@activecli/testing/conformance';
import { claudeSubject } from '../../test/conformance/claude-subject.js';
import { OLDEST_CLAUDE } from './oldest.js';

describeConformance(claudeSubject(OLDEST_CLAUDE));
