// The part of mdream that job.mjs uses, so that it type-checks without the package.

declare module "mdream" {
  export function htmlToMarkdown(
    html: string,
    options: { minimal: boolean; origin: string; frontmatter(head: Record<string, string>): void },
  ): string;
}

declare module "@mdream/js/llms-txt" {
  export interface Page {
    url: string;
    title: string;
    content: string;
    metadata: Record<string, string>;
  }
  export function generateLlmsTxtArtifacts(options: {
    origin: string;
    generateFull: boolean;
    files: Page[];
  }): Promise<{ llmsTxt: string; llmsFullTxt: string }>;
}
