<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-sbv">
    <comment>SBV captions</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.sbv"/>
  </mime-type>
</mime-info>
