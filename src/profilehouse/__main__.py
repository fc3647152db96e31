from profilehouse.cli.main import main

main()
