<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-adelante">
    <comment>Adelante saved battle</comment>
    <icon name="adelante"/>
    <glob pattern="*.adelante"/>
  </mime-type>
</mime-info>
