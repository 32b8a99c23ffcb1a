import { describeConformance } from '@activecli/testing/conformance';
import { OLDEST_CODEX } from '../../test/support/codex.js';
import { codexSubject } from './subject.js';

describeConformance(codexSubject(OLDEST_CODEX));
