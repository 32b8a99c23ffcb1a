/** How Amazon Bedrock names a model: its maker's name and a dot, after any region's. */
export const BEDROCK_ID: RegExp = /^([a-z-]+\.)?[a-z]+\.[a-z]/;
