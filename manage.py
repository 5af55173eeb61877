#!/usr/bin/env python
from merlouf_site.cli import main

if __name__ == "__main__":
    main()
