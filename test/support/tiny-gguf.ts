const WIDTH = 64;
const ALIGNMENT = 32;
const TYPE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };
const SPECIAL = ['<unk>', '<s>', '<|im_end|>', '<|im_start|>'];
const FAVOURED = /[a-z"{}[\]:,]/;

const TURNS =
  "{% for m in messages %}{{ '<|im_start|>' + m['role'] + '\\n' + m['content'] + '<|im_end|>\\n' }}{% endfor %}" +
  "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}";

type Scalar = string | number | boolean;
type Tensor = [name: string, shape: number[], weight: (index: number) => number];

const uint32 = (value: Scalar): BlobPart[] => [Uint32Array.of(Number(value))];
const uint64 = (value: number): BlobPart[] => [BigUint64Array.of(BigInt(value))];
const WRITE = {
  uint32,
  int32: uint32,
  float32: (value: Scalar): BlobPart[] => [Float32Array.of(Number(value))],
  bool: (value: Scalar): BlobPart[] => [Uint8Array.of(Number(value))],
  string: (value: Scalar): BlobPart[] => [...uint64(new Blob([String(value)]).size), String(value)],
};

function field(name: string, type: keyof typeof WRITE, value: Scalar | Scalar[]): BlobPart[] {
  const written = Array.isArray(value)
    ? [...uint32(TYPE.array), ...uint32(TYPE[type]), ...uint64(value.length), ...value.flatMap(WRITE[type])]
    : [...uint32(TYPE[type]), ...WRITE[type](value)];
  return [...WRITE.string(name), ...written];
}

function tensorsFor(vocabulary: number): Tensor[] {
  let state = 1;
  const noise = (): number => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  // The first component of every token is large, so the first weight of each output row acts as its bias.
  const bias = (row: number): number => (FAVOURED.test(String.fromCharCode(row - SPECIAL.length)) ? 2 : -2);
  const norms = ['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'];
  const matrices = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return [
    ['token_embd', [WIDTH, vocabulary], (index) => (index % WIDTH ? noise() : 4)],
    ['output', [WIDTH, vocabulary], (index) => (index % WIDTH ? noise() : bias(index / WIDTH))],
    ...norms.map((name): Tensor => [name, [WIDTH], () => 1]),
    ...matrices.map((name): Tensor => [`blk.0.${name}`, [WIDTH, WIDTH], () => noise() / 8]),
  ];
}

/**
 * A llama of one block with random weights and a token for each byte, about 250 kB. It says nothing sensible,
 * but real runtimes load and run it. It writes only letters and JSON's punctuation unless a grammar forces more,
 * so its replies read back as the tokens that it wrote, and it never stops before its limit.
 */
export function tinyGguf(template = TURNS): Blob {
  const bytes = Array.from(
    { length: 256 },
    (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
  );
  const tokens = [...SPECIAL, ...bytes, '▁'];
  const kinds = [
    TOKEN.unknown,
    ...SPECIAL.slice(1).map(() => TOKEN.control),
    ...bytes.map(() => TOKEN.byte),
    TOKEN.normal,
  ];
  const fields = [
    field('general.architecture', 'string', 'llama'),
    field('general.name', 'string', 'Tiny'),
    field('general.file_type', 'uint32', 0),
    field('llama.context_length', 'uint32', 32768),
    field('llama.embedding_length', 'uint32', WIDTH),
    field('llama.feed_forward_length', 'uint32', WIDTH),
    field('llama.block_count', 'uint32', 1),
    field('llama.attention.head_count', 'uint32', 1),
    field('llama.attention.layer_norm_rms_epsilon', 'float32', 1e-5),
    field('tokenizer.ggml.model', 'string', 'llama'),
    field('tokenizer.ggml.tokens', 'string', tokens),
    field('tokenizer.ggml.token_type', 'int32', kinds),
    field('tokenizer.ggml.bos_token_id', 'uint32', 1),
    field('tokenizer.ggml.eos_token_id', 'uint32', 2),
    field('tokenizer.ggml.add_space_prefix', 'bool', false),
    field('tokenizer.chat_template', 'string', template),
  ];
  const tensors = tensorsFor(tokens.length);

  const head = ['GGUF', ...uint32(3), ...uint64(tensors.length), ...uint64(fields.length), ...fields.flat()];
  const weights: BlobPart[] = [];
  for (const [name, shape, weight] of tensors) {
    const offset = new Blob(weights).size;
    head.push(
      ...WRITE.string(`${name}.weight`),
      ...uint32(shape.length),
      ...shape.flatMap(uint64),
      ...uint32(0),
      ...uint64(offset),
    );
    weights.push(Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, index) => weight(index)));
  }
  const padding = new Uint8Array((ALIGNMENT - (new Blob(head).size % ALIGNMENT)) % ALIGNMENT);
  return new Blob([...head, padding, ...weights]);
}
