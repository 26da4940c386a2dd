FORWARD: object
