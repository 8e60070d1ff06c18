# Open this file under Experiment, or run: benchtop experiment examples/experiment.yaml --out results
name: Does a careful prompt help?
packs: [db, os]
limit: 10

models:
  - name: small
    spec: ollama:qwen3:1.7b
  - name: large
    spec: ollama:qwen3:8b
  - name: chance
    spec: random

agents:
  - name: plain
  - name: careful
    prompt: |
      Look at the data before you change it.
      Check your answer once before you give it.
    temperature: 0.3
    set: { top_p: 0.9 }
