import { describeConformance } from '@activecli/testing/conformance';
import { OLDEST_CLAUDE } from './oldest.js';
import { claudeSubject } from './subject.js';

describeConformance(claudeSubject(OLDEST_CLAUDE));
