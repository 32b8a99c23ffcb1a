import { describeConformance } from '@activecli/testing/conformance';
import { CLAUDE } from '../support/claude.js';
import { claudeSubject } from './claude-subject.js';

describeConformance(claudeSubject(CLAUDE));
