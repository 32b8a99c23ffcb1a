export default { test: { include: ['adapters.fixture.ts'] } };
