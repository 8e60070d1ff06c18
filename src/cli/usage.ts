export const USAGE = `Benchtop evaluates LLM agents inside a browser tab.

benchtop serve [--port N] [--open] [--image FILE|DIR]
                                     serve the page, and print its address
benchtop packs [--json]              list the packs of tasks
benchtop report FILE ... [--json | --paper] [--data DIR ...]
                                     summarise run files, AgentBench's logs or τ-bench's results; --paper adds
                                     the paper's Tables 3 and 4
benchtop compare BASE OTHER ... [--json | --markdown] [--html FILE] [--fail-on-drop] [--min-score S] [--junit FILE]
                 [--verify] [--data DIR ...]
                                     put runs in one table, and set each against the first; a check fails if a run
                                     is worse than that with p < 0.05, or scores under S (such as 0.6 or 60%)
benchtop verify FILE ... [--json] [--strict] [--data DIR ...] [--offline] [--mirror URL]
                                     play a run's stored replies again, and check that they give its scores
benchtop explain FILE|DIR ... [--json] [--data DIR ...]
                                     say why each failed episode failed; with --data, upstream's logs are replayed
benchtop merge FILE|DIR ... --out FILE [--data DIR ...]
                                     join shards or other runs into one run file, or convert upstream's logs
benchtop export FILE --to inspect|chat|csv|html --out PATH [--all] [--rewards] [--data DIR ...]
                                     write a run in another format; with --all, chat includes failed episodes,
                                     and with --rewards also each one's task and score
benchtop run --pack ID|FILE|DIR ... --model SPEC --out FILE
                                     play tasks through the page, in a headless browser
benchtop paper [--model SPEC --out FILE] [--ready-only] [--price IN,OUT] [the other flags of run]
                                     list AgentBench's eight test sets as ready or not, with the cure and the cost;
                                     with a model, play them, and end in the paper's Tables 3 and 4
benchtop experiment FILE --out DIR [--data DIR ...] [--offline] [--mirror URL] [--failures-of DIR]
                                     play every model of a JSON or YAML file with every agent, into one run file
                                     each; the same command again plays only what is missing
benchtop check FILE|ID ... [--json] [--data DIR ...]
                                     check that an environment of your own keeps the contract of the built-in ones
benchtop env --pack ID|FILE|DIR ... --out FILE [--port N] [--seats N] [--idle-timeout SECONDS]
                                     let other programs play tasks over HTTP, and print the address
benchtop mcp --pack ID|FILE|DIR ... --out FILE
                                     let an MCP client play tasks, on standard input and output

SPEC is reference, noop, random, trick, script:FILE, or BACKEND:MODEL such as openai:MODEL or ollama:MODEL.
An API key comes from the provider's usual environment variable.

The tasks
  --data DIR ...          folders that hold official files, so that they need no download
  --task ID ...           play only the tasks with these ids
  --level N ...           play only the tasks of these levels
  --limit N               play N tasks of each pack, spread over its kinds and levels
  --trials K              play each task K times
  --noise NAME,...|all    add noise: hidden-tools, flaky, noisy-request, underspecified, dirty-data
                          (which make up all), and injection
  --seed N                the seed of built-in packs (default 0)
  --shard I/N             play only the I-th of N parts, counting from 1
  --sparql URL            the endpoint that serves Freebase, for the official kg packs
  --option NAME=VALUE     a choice that an environment offers, such as host=paper
The shell
  --engine NAME           linux, lite or webcontainer (default: linux if there is an image, else lite)
  --image FILE|DIR|URL    the file, folder or address of a Linux image that was built elsewhere
The model
  --base-url URL          the server's address
  --helper-model SPEC     the helper, which acts as host, customer or judge (default: the agent's model)
  --helper-base-url URL   the address of the helper's server
  --context N             the context size, where the back end can set it
  --device auto|gpu|cpu   where a gguf: model runs (default auto: a real GPU if there is one, else the CPU)
  --threads N             threads for a model that runs on the CPU in the page
  --concurrency N         how many episodes to play at once (default 1)
  --token-cap N           pause once this many tokens are used
The agent
  --agent NAME|FILE       react (default), act, plan, reflect, notes, vote, critic, or a module of your own
  --protocol NAME         text, lenient, tools or constrained (default: the pack's)
  --prompt TEXT           put a text before the instructions of every environment
  --instructions ENV=FILE replace an environment's instructions
  --example on|off        show the worked example or not
  --temperature T         the sampling temperature (default 0)
  --max-tokens N          the most tokens in one reply
  --max-steps N           the most replies in one episode
  --history POLICY        what to send of a long conversation: paper, keep-task, short or full
  --thinking N            switch thinking on, with N tokens for it
  --set NAME=VALUE ...    pass other sampling parameters to the model, such as top_p=0.9
The network
  --offline               make no request except to the addresses that were given
  --mirror URL            ask this server first for official files and Python's packages
The run file
  --name TEXT             a label for the run, shown in reports and on the page
  --resume                keep the finished episodes in --out, and play the rest

env and mcp take the flags for the tasks, the shell, the network and the run file, and also --protocol,
--instructions, --max-steps and the helper's flags. They always go on with an --out of the same set-up.
  --port N                env's port (default 4746; 0 takes any free one)
  --seats N               the most seats that env gives out at once (default 64)
  --idle-timeout SECONDS  close a seat that gets no request for this long (default 600; 0 for never)

Exit status: 0 if the run finished, 1 if an episode is "error" or the run halted, 2 for bad usage or input,
3 if a check failed.`;
