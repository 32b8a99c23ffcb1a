import { describeConformance } from '@activecli/testing/conformance';
import { codexSubject } from './subject.js';

describeConformance(codexSubject());
