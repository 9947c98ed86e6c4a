<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lloydscope-scene">
    <comment>Lloydscope scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="lloydscope"/>
    <glob pattern="*.lloyd"/>
  </mime-type>
  <mime-type type="application/x-npy">
    <comment>NumPy array</comment>
    <magic><match type="string" offset="0" value="\x93NUMPY"/></magic>
    <glob pattern="*.npy"/>
  </mime-type>
  <mime-type type="application/vnd.apache.parquet">
    <comment>Apache Parquet table</comment>
    <magic><match type="string" offset="0" value="PAR1\x15"/></magic>
    <glob pattern="*.parquet"/>
  </mime-type>
</mime-info>
