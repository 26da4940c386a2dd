search: object
