export type { ConformanceSubject } from './conformance/subject.js';
export { describeConformance } from './conformance/suite.js';
