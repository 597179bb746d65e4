from sheepclub.cli import main

main()
