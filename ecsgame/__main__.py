from ecsgame.cli.main import main

raise SystemExit(main())
