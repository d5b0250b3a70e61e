"""What the bundle's programs run."""

from app.main import main

main()
