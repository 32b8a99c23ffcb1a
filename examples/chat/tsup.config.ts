import { bundlesFor } from '../shared/tsup.js';

export default bundlesFor('src/page/main.tsx');
