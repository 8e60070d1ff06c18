import * as z from 'zod/mini';
import { chooseDesign, DESIGNS, type DesignChoice, type DesignName } from '../agents/choice.ts';
import { InputError } from '../core/errors.ts';
import { protocolNameSchema, settingsSchema } from '../core/settings.ts';
import type { Editable } from './assignment.ts';

/** Every attempt holds the code that played it, and all of them must fit in the browser's storage. */
export const MAX_CODE_LENGTH = 20_000;
/** Error messages call a student's code by this name. */
export const CODE_NAME = 'agent.js';

/** What a student changed about the agent. */
export const editsSchema = z.extend(
  z.pick(settingsSchema, { instructions: true, example: true, temperature: true }),
  {
    protocol: z.optional(protocolNameSchema),
    design: z.optional(z.enum([...(Object.keys(DESIGNS) as DesignName[]), 'own'])),
    code: z.optional(z.string()),
  },
);
export type Edits = z.infer<typeof editsSchema>;

export function usesCode(editable: Editable[], { design }: Edits): boolean {
  return editable.includes('code') && (design === 'own' || !editable.includes('design'));
}

/** Only those edits that the assignment allows, and that have an effect. */
export function allowedEdits(editable: Editable[], edits: Edits): Edits {
  const used = editable.filter((name) => name !== 'code' || usesCode(editable, edits));
  return Object.fromEntries(used.map((name) => [name, name === 'code' ? (edits.code ?? '') : edits[name]]));
}

/** The design or the code that plays under allowed edits. */
export function agentOf({ design = 'own', code }: Edits): DesignChoice | undefined {
  if (code !== undefined) return { name: CODE_NAME, code };
  return design === 'own' ? undefined : chooseDesign(design);
}

export function checkLength({ code = '' }: Edits): void {
  if (code.length > MAX_CODE_LENGTH)
    throw new InputError(
      `The code has more than ${MAX_CODE_LENGTH.toLocaleString('en')} characters, the limit for an assignment.`,
    );
}
