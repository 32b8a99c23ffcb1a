// A changelog has each changeset's own words, with no commit hash and no list of sibling packages, which share a version.
module.exports = {
  getReleaseLine: async ({ summary }) => `\n${summary}\n`,
  getDependencyReleaseLine: async () => '',
};
