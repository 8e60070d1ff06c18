import * as z from 'zod/mini';
import { editsSchema, type Edits } from '../../../classroom/edits.ts';
import { isStarter } from '../../../classroom/starter.ts';
import { modelChoiceSchema } from '../../../models/backend.ts';

/** What a student has set on an assignment's page: the open task, the model, and the agent. */
export const studentFormSchema = z.object({ task: z.int(), choice: modelChoiceSchema, edits: editsSchema });

export const NO_MODEL = 'ollama:';

/** The edits that differ from what the page starts with. */
export function changesIn({ code, design, instructions = {}, ...others }: Edits = {}): Edits {
  return {
    ...others,
    ...(code && !isStarter(code) && { code }),
    ...(design && design !== 'react' && { design }),
    ...(Object.keys(instructions).length > 0 && { instructions }),
  };
}
