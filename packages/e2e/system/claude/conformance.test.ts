import { describeConformance } from '@activecli/testing/conformance';
import { CLAUDE } from '../../test/support/claude.js';
import { claudeSubject } from './subject.js';

describeConformance(claudeSubject(CLAUDE));
