// Installs from a git URL, and uses every package outside the repository. It sees what is committed, not the work tree.
import {
  followTutorial,
  tryCommonJs,
  tryEventsAlone,
  tryHost,
  trySizes,
  tryThirdPartyAdapter,
} from './outside/guides.mjs';
import { lintTarballs, tryCommandLine, tryInterop, tryPrices, tryRemote, tryTemporal } from './outside/packages.mjs';
import { tryDashboard, tryFallback, tryReviewBot, tryUnitTest } from './outside/recipes.mjs';

const checks = [
  followTutorial,
  lintTarballs,
  tryEventsAlone,
  tryHost,
  trySizes,
  tryThirdPartyAdapter,
  tryCommonJs,
  tryReviewBot,
  tryFallback,
  tryUnitTest,
  tryDashboard,
  tryCommandLine,
  tryInterop,
  tryPrices,
  tryRemote,
  tryTemporal,
];
for (const check of checks) console.log(await check());
