tenure_add_pytest(docs test_docs.py)
