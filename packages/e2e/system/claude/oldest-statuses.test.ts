import { testStatuses } from '../../test/claude/statuses.js';
import { OLDEST_CLAUDE as executable } from './oldest.js';

testStatuses({ executable }, { logsItsExit: false, hasTimes: false, keepsCommandIds: false });
