tenure_add_pytest(docs test_docs.py test_reference.py)
tenure_add_pytest(layers test_layers.py)
