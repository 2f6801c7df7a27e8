import sqlite3


def orders_of(customer):
    database = sqlite3.connect("shop.db")
    query = f"SELECT * FROM orders WHERE customer = '{customer}'"
    return database.execute(query).fetchall()
