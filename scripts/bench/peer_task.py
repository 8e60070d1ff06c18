"""The peers bench's tasks as Inspect AI plays them: queries on SQLite, and then an answer."""

import sqlite3

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import match
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import tool


@tool
def execute_sql():
    async def execute(query: str):
        """Run one SQL statement.

        Args:
            query: The statement.
        """
        return str(sqlite3.connect(":memory:").execute(query).fetchall())

    return execute


@task
def pets(tasks: int):
    samples = [Sample(input=f"Question {index}?", target="2") for index in range(tasks)]
    return Task(dataset=samples, solver=[use_tools(execute_sql()), generate()], scorer=match())
