"""Runs cases on a real MySQL server as AgentBench v0.2 would, and prints what each one gave. See compare-mysql.ts."""

import json
import sys

import mysql.connector

socket = sys.argv[1]
job = json.load(sys.stdin)


def connect(**options):
    return mysql.connector.connect(unix_socket=socket, user="root", ssl_disabled=True, **options)


def observe(sql):
    connection = connect(database=job["database"])
    try:
        with connection.cursor() as cursor:
            cursor.execute(sql, multi=True)
            observation = str(cursor.fetchall())
        connection.commit()
        return observation
    except Exception as error:
        return str(error)
    finally:
        connection.close()


admin = connect(autocommit=True)
admin_cursor = admin.cursor(raw=True, buffered=True)


def fetch_text(sql):
    admin_cursor.execute(sql)
    return [[None if cell is None else cell.decode() for cell in row] for row in admin_cursor.fetchall()]


def set_up():
    for sql in [f"CREATE DATABASE {job['database']} CHARACTER SET utf8mb4", f"USE {job['database']}", *job["setup"]]:
        admin_cursor.execute(sql)


def tear_down():
    admin_cursor.execute(f"DROP DATABASE {job['database']}")


results = []
set_up()
for steps in job["cases"]:
    observations = [observe(sql) for sql in steps]
    names = [name for name, kind in fetch_text("SHOW FULL TABLES") if kind != "VIEW"]
    tables = [{"name": name, "rows": fetch_text(f"SELECT * FROM `{name}`")} for name in names]
    results.append({"observations": observations, "tables": tables})
    if any(";" in sql or not sql.startswith(("SELECT", "SHOW")) for sql in steps):
        tear_down()
        set_up()
tear_down()
json.dump(results, sys.stdout)
