export const USAGE = `Benchtop evaluates LLM agents inside a browser tab.

benchtop serve [--port N] [--open] [--image DIR]
                                     serve the page, and print its address
benchtop packs [--json]              list the packs of tasks
benchtop report FILE ... [--json] [--data DIR ...]
                                     summarise run files, or AgentBench's logs
benchtop merge FILE|DIR ... --out FILE [--data DIR ...]
                                     join shards into one run file, or convert AgentBench's logs
benchtop export FILE --to inspect|chat|csv|html --out PATH [--all] [--data DIR ...]
                                     write a run in another format; --all gives chat failed episodes too
benchtop run --pack ID|FILE|DIR ... --model SPEC --out FILE
                                     play tasks through the page, in a headless browser

SPEC is reference, noop, random, script:FILE, or BACKEND:MODEL such as openai:MODEL or ollama:MODEL.
A key comes from the provider's usual environment variable.

The tasks
  --data DIR ...          folders that hold official files, so that they need no download
  --limit N               N tasks of each pack, spread over its kinds and levels
  --trials K              play each task K times
  --noise NAME,...|all    hidden-tools, flaky, noisy-request, underspecified, dirty-data
  --seed N                the seed of built-in packs (default 0)
  --shard I/N             play only the I-th of N parts, counting from 1
  --sparql URL            the endpoint that serves Freebase, for the official kg packs
  --option NAME=VALUE     a choice that an environment offers, such as host=paper
The shell
  --engine NAME           linux, lite or webcontainer (default: linux if there is an image, else lite)
  --image DIR|URL         a Linux image that was built elsewhere
The model
  --base-url URL          the server's address
  --helper-model SPEC     the model that hosts or judges (default: the player's own)
  --helper-base-url URL   its server's address
  --context N             the context size, where the back end can set it
  --threads N             threads for a model that runs on the CPU in the page
  --concurrency N         episodes at once (default 1)
  --token-cap N           pause once this many tokens are used
The agent
  --protocol NAME         text, lenient, tools or constrained (default: the pack's)
  --instructions ENV=FILE replace an environment's instructions
  --example on|off        show the worked example or not
  --temperature T         default 0
  --max-tokens N          the limit on one reply
  --max-steps N           the limit on replies in an episode
  --history POLICY        paper, keep-task or full
  --thinking N            switch thinking on, with N tokens for it
The run file
  --resume                keep the finished episodes in --out, and play the rest

Exit status: 0 the run finished, 1 an episode is "error" or the run halted, 2 bad usage or input.`;
