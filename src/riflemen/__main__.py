from riflemen.cli.main import main

raise SystemExit(main())
